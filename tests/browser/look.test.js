// Themes, placing, the stage and the host's own CSS.

import assert from 'node:assert/strict';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fillGames } from './support/full-games.js';
import { assertNothingClipped, screenshot, settled } from './support/screenshots.js';
import { studioTest, until } from './support/studio.js';

const style = (page, selector, property) =>
  page
    .locator(selector)
    .first()
    .evaluate((element, name) => getComputedStyle(element)[name], property);

studioTest('a saved theme.css restyles a live overlay without a reload', async (studio) => {
  const overlay = await studio.overlay('ring');
  await overlay.evaluate(() => (window.isFirstLoad = true));
  const path = join(studio.server.data, 'theme.css');
  const accentBecomes = (colour) =>
    until(async () => (await style(overlay, '.ring-gem-body', 'fill')) === colour);
  const original = await style(overlay, '.ring-gem-body', 'fill');

  writeFileSync(path, ':root { --gd-accent: rgb(1, 2, 3) } .gd-title { text-transform: lowercase }');
  await accentBecomes('rgb(1, 2, 3)');
  assert.equal(await style(overlay, '.gd-title', 'textTransform'), 'lowercase');
  writeFileSync(path, ':root { --gd-accent: rgb(4, 5, 6) }');
  await accentBecomes('rgb(4, 5, 6)');
  rmSync(path);
  await accentBecomes(original);
  assert.ok(await overlay.evaluate(() => window.isFirstLoad));
});

studioTest(
  'theme, accent, size and position go from the panel to its preview and the overlay',
  async (studio) => {
    const [overlay, panel] = [
      await studio.overlay('stage?mode=always'),
      await studio.panel({ section: 'look' }),
    ];
    await panel.getByLabel('Brass and velvet').check();
    await overlay.waitForSelector('[data-theme="velvet"]');
    await panel.getByLabel('Accent colour', { exact: true }).fill('#ffee00');
    await panel.getByLabel('Size:').fill('50');
    await panel.getByLabel('Bottom right').click();
    await panel.getByLabel('Show the odds').click();

    for (const [page, frame] of [
      [overlay, '#screen'],
      [panel, '.preview > div'],
    ]) {
      await page.locator(`${frame} .gd-sheet`).waitFor({ state: 'detached' });
      await settled(page);
      const [box, scene] = [
        await page.locator(frame).boundingBox(),
        await page.locator(`${frame} .gd-scene`).boundingBox(),
      ];
      const misses = [
        scene.height - box.height / 2,
        scene.x + scene.width - box.x - box.width,
        scene.y + scene.height - box.y - box.height,
      ];
      assert.ok(
        misses.every((px) => Math.abs(px) < 2),
        String(misses),
      );
      assert.equal(await style(page, `${frame} .ring-gem-body`, 'fill'), 'rgb(255, 238, 0)');
      assert.equal(await style(page, `${frame} .ring-word`, 'color'), 'rgb(16, 12, 28)');
    }
  },
);

studioTest('the stage follows the game on air, leaves when idle and returns for a draw', async (studio) => {
  const stage = await studio.overlay('stage');
  await studio.server.post('/api/settings', { stage_mode: 'always', on_air: 'reels' });
  await stage.waitForSelector('.gd-scene[data-game="reels"]');
  await stage.waitForSelector('.gd-scene[data-game="ring"]', { state: 'detached' });

  await studio.server.post('/api/settings', { stage_idle_seconds: 1 });
  await stage.waitForSelector('.gd-scene', { state: 'hidden' });
  await stage.evaluate(() => {
    const note = () =>
      (window.hasReturned ||= Boolean(document.querySelector('[data-shown] .gd-scene[data-game="ring"]')));
    new MutationObserver(note).observe(document.body, { subtree: true, attributeFilter: ['data-shown'] });
  });
  await studio.server.post('/api/ring/draw', { speed: 'show' });
  await stage.waitForFunction(() => window.hasReturned);
  await stage.waitForSelector('.gd-scene[data-game="ring"]', { state: 'hidden' });
  assert.equal(await stage.getAttribute('body', 'data-status'), 'ready');
});

studioTest('in an upright source the odds go under the board', async (studio) => {
  const stage = await studio.overlay('stage?mode=always', { width: 540, height: 960 });
  await assertNothingClipped(stage);
  const [board, odds] = [
    await stage.locator('.gd-cabinet').boundingBox(),
    await stage.locator('.gd-sheet').boundingBox(),
  ];
  assert.ok(odds.y > board.y + board.height && board.width > 400);
});

studioTest('a cell shows 12 characters at full size and all of 24, in every theme', async (studio) => {
  const names = [
    'Championship',
    'Аплодисменты',
    'Two mugs 🍵🍵🍵',
    'Персональный мастеркласс',
    'Supercalifragilisticexpi',
  ];
  await studio.server.play(
    'ring',
    'sizes',
    `game = "ring"\n${names.map((name) => `[[cells]]\nname = "${name}"\nemoji = "🎁"\n`).join('')}`,
  );
  const overlay = await studio.overlay('ring');
  for (const theme of ['neon', 'velvet', 'bright', 'broadcast']) {
    await studio.server.post('/api/settings', { theme });
    await overlay.waitForSelector(`[data-theme="${theme}"]`);
    await overlay.evaluate(() => (document.body.offsetWidth, document.fonts.ready));
    await assertNothingClipped(overlay);
    const fits = await overlay.$$eval('.ring-cell > :first-child bdi', (all) =>
      all.map(({ style }) => [style.fontSize === '1em', style.overflow === 'hidden']),
    );
    assert.deepEqual(
      fits.slice(0, 3).map(([isFull]) => isFull),
      [true, true, true],
      theme,
    );
    assert.ok(
      fits.every(([, isCut]) => !isCut),
      theme,
    );
  }
});

for (const [theme, over] of [
  ['neon', 'bright'],
  ['velvet', 'busy'],
  ['bright', 'dark'],
  ['broadcast', 'busy'],
]) {
  studioTest(
    `long Russian names fit every game in the ${theme} theme, on a full canvas and a phone`,
    async (studio) => {
      await fillGames(studio.server, 'ru');
      await studio.server.post('/api/settings', { theme, stage_mode: 'always' });

      for (const game of ['ring', 'picker', 'bingo', 'reels', 'wheel']) {
        await studio.server.post('/api/settings', { on_air: game });
        const stage = await studio.overlay('stage', { width: 1920, height: 1080 });
        assert.equal(await style(stage, 'body', 'backgroundColor'), 'rgba(0, 0, 0, 0)');
        await assertNothingClipped(stage);
        await screenshot(stage, `${game}-${theme}`, { over });

        await stage.setViewportSize({ width: 390, height: 219 });
        await stage.waitForFunction(
          () => document.querySelector('.gd-scene').getBoundingClientRect().right <= 390,
        );
        await assertNothingClipped(stage);
        await screenshot(stage, `${game}-${theme}-phone`);
        await stage.close();
      }
    },
  );
}
