// The panel's shell: signing in, keys, presets, Present and access for all.

import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { LONG_RING } from './support/long-names.js';
import { assertAccessible, settled } from './support/screenshots.js';
import { copied, dialogClosed, studioTest, until } from './support/studio.js';

const draws = (studio, count) => until(async () => (await studio.server.get('/api/ring')).draws === count);
const ready = (panel) => panel.waitForSelector('#action[aria-disabled="false"]:not([data-settling])');

studioTest('the token leaves the address bar, and a wrong one gets the sign-in form', async (studio) => {
  const page = await studio.page('/panel#token=wrong');
  await page.getByText('not the right one').waitFor();
  await assertAccessible(page);
  await page.getByLabel('Panel link or key').fill(`${studio.server.url}/panel#token=${studio.server.token}`);
  await page.keyboard.press('Enter');
  await ready(page);

  const linked = await studio.page(`/panel#${studio.server.token}`);
  await ready(linked);
  assert.equal(linked.url(), `${studio.server.url}/panel`);
  assert.ok(!(await linked.content()).includes(studio.server.token));
});

studioTest('Space and the crystal draw, H hides, and neither key fires while typing', async (studio) => {
  await studio.server.post('/api/settings', { speed: 'instant' });
  const [overlay, panel] = [await studio.overlay('ring'), await studio.panel()];
  await ready(panel);
  await panel.keyboard.press('Space');
  await draws(studio, 1);
  await ready(panel);
  await panel.click('.ring-centre');
  await draws(studio, 2);

  await panel.keyboard.press('h');
  await overlay.waitForSelector('.gd-cabinet', { state: 'hidden' });
  await panel.waitForSelector('#hide[data-hidden]');
  await panel.keyboard.press('h');
  await overlay.waitForSelector('.gd-cabinet');

  await panel.getByLabel('For', { exact: true }).pressSequentially('Hugh Hall');
  await ready(panel);
  await panel.keyboard.press('Enter');
  await overlay.getByText('Hugh Hall').waitFor();
  assert.equal((await studio.server.get('/api/ring')).draws, 3);
});

studioTest('a round can be played and ended by keyboard alone', async (studio) => {
  await studio.server.post('/api/settings', { speed: 'instant' });
  const panel = await studio.panel();
  const focused = () => panel.evaluate(() => document.activeElement.textContent);
  const tabTo = (text) => until(async () => (await panel.keyboard.press('Tab'), (await focused()) === text));
  await ready(panel);

  await tabTo('DrawSpace');
  await panel.keyboard.press('Space');
  await draws(studio, 1);
  await tabTo('End round');
  await panel.keyboard.press('Space');
  await panel.getByRole('dialog').waitFor();
  assert.equal(await focused(), 'Cancel');
  await tabTo('End round');
  await panel.keyboard.press('Enter');

  await panel.getByRole('dialog', { name: 'Results: Party' }).waitFor();
  await assertAccessible(panel);
  await panel.keyboard.press('Escape');
  await dialogClosed(panel);
  assert.equal((await studio.server.get('/api/ring')).draws, 1);
});

studioTest('switching preset asks first when the round has draws', async (studio) => {
  await studio.server.post('/api/ring/draw', { speed: 'instant' });
  const panel = await studio.panel();
  const chooser = panel.getByLabel('Setup', { exact: true });

  await chooser.selectOption('forfeits');
  await panel.getByRole('button', { name: 'Cancel' }).click();
  await until(async () => (await chooser.inputValue()) === 'party');
  assert.equal((await studio.server.get('/api/ring')).draws, 1);

  await chooser.selectOption('forfeits');
  await panel.getByRole('button', { name: 'Switch setup' }).click();
  await until(async () => (await studio.server.get('/api/ring')).preset === 'forfeits');
});

studioTest('a bad file is explained while the last good one stays on air', async (studio) => {
  const [overlay, panel] = [await studio.overlay('ring'), await studio.panel()];
  const save = (key) =>
    writeFileSync(
      join(studio.server.data, 'presets', 'party.toml'),
      `game = "ring"\n[[cells]]\nname = "Kite"\n${key} = 2\n[[cells]]\nname = "Cake"\n`,
    );

  save('wieght');
  const fault = panel.locator('.faults');
  assert.match(await fault.locator('.notice').textContent(), /party\.toml.*Line 4.*"weight".*still in play/);
  assert.match(await overlay.textContent('[data-cell="0"]'), /Candy/);

  save('weight');
  await overlay.getByText('Kite').first().waitFor();
  await fault.waitFor({ state: 'hidden' });
});

studioTest(
  'Present fills the screen, draws on a click or Space, and leaves nothing behind',
  async (studio) => {
    await studio.server.post('/api/settings', { speed: 'instant' });
    const panel = await studio.panel();
    await panel.getByRole('button', { name: 'Present' }).click();
    await panel.locator('.present .gd-sheet').click();
    await draws(studio, 1);
    await ready(panel);
    await panel.keyboard.press('Space');
    await draws(studio, 2);
    assert.ok(await panel.evaluate(() => document.fullscreenElement !== null));

    await panel.getByRole('button', { name: 'Leave' }).click();
    await panel.waitForFunction(() => !document.querySelector('.present') && !document.fullscreenElement);
  },
);

studioTest('each overlay link is copied, and works', async (studio) => {
  const panel = await studio.panel({ section: 'overlays' });
  await panel.getByRole('button', { name: 'Copy link: Prize ring' }).click();
  await panel.getByText('Copied').waitFor();
  await copied(panel, (text) => text === `${studio.server.url}/overlay/ring`);
  await studio.overlay('ring');
  assert.match(
    await panel.locator('[data-source="ring"]', { hasText: 'Connected: 1' }).textContent(),
    /1080 × 1080/,
  );
});

studioTest('the language switch reaches a live overlay without reloading it', async (studio) => {
  const [overlay, panel] = [await studio.overlay('stage'), await studio.panel()];
  await overlay.evaluate(() => (window.isFirstLoad = true));
  await panel.getByLabel('Language').selectOption('ru');

  await overlay.getByText('В игре 15 призов').waitFor();
  await overlay.getByText('23,8%').waitFor();
  await panel.locator('#action', { hasText: 'Крутить' }).waitFor();
  assert.ok(await overlay.evaluate(() => window.isFirstLoad));
});

studioTest('with reduced motion the panel neither animates nor gives the result away', async (studio) => {
  const panel = await studio.panel();
  await panel.emulateMedia({ reducedMotion: 'reduce' });
  await ready(panel);
  await panel.waitForSelector('.ring-centre');
  await panel.evaluate(() => {
    const scene = document.querySelector('.monitor-board .gd-scene');
    const isLit = (light) => getComputedStyle(light).opacity !== '0';
    window.seen = {};
    new MutationObserver(() => {
      const moving = document.getAnimations().filter((each) => each.playState === 'running').length;
      window.seen[scene.dataset.status] = {
        moving,
        lit: [...scene.querySelectorAll('.gd-light')].filter(isLit).length,
      };
    }).observe(scene, { attributeFilter: ['data-status'] });
  });
  await studio.server.post('/api/ring/draw', { speed: 'show' });
  await panel.waitForSelector('[data-won]');
  assert.deepEqual(await panel.evaluate(() => window.seen), {
    showing: { moving: 0, lit: 0 },
    ready: { moving: 0, lit: 1 },
  });
});

for (const [width, language] of [
  [300, 'ru'],
  [1280, 'en'],
]) {
  studioTest(`every section passes axe-core at ${width} px, in "${language}"`, async (studio) => {
    await studio.server.post('/api/settings', { language });
    await studio.server.play('ring', 'long', LONG_RING);
    const panel = await studio.panel({ width, height: 700 });
    const action = await panel.locator('#action').boundingBox();
    assert.ok(action.height >= 56 && action.y + action.height <= 240);

    for (const link of await panel.locator('.sections button').all()) {
      await link.click();
      await panel.evaluate(() => document.querySelectorAll('details').forEach((each) => (each.open = true)));
      await assertAccessible(panel);
    }
  });
}

studioTest('on a phone held sideways the odds stay beside the board', async (studio) => {
  const panel = await studio.panel({ width: 667, height: 375 });
  await panel.waitForSelector('.gd-sheet');
  await settled(panel);
  const [board, odds] = [
    await panel.locator('.gd-cabinet').boundingBox(),
    await panel.locator('.gd-sheet').boundingBox(),
  ];
  assert.ok(odds.x >= board.x + board.width && odds.y < board.y + board.height / 2);
});
