// When the stage is empty, a corner card or the whole board, and how each source is placed.

import assert from 'node:assert/strict';
import { assertNothingClipped, screenshot, settled } from './support/screenshots.js';
import { press, studioTest, until } from './support/studio.js';

const WIDE = { width: 960, height: 540 };
const UPRIGHT = { width: 540, height: 960 };
const ring = (cells) => `game = "ring"\n${cells.map((cell) => `[[cells]]\n${cell}\n`).join('')}`;

const becomes = (page, presence) => page.waitForSelector(`body[data-presence="${presence}"]`);
const say = (server, name, text) =>
  server.post('/api/chat/message', { platform: 'kick', user_id: name, name, text });

/** A source that OBS has loaded before, so that it does not show its board for placing. */
async function knownSource(studio, name, size = WIDE) {
  await studio.context.addInitScript(() =>
    localStorage.setItem(`glassdrum.first-loaded ${location.pathname}${location.search}`, '1'),
  );
  return studio.overlay(name, size);
}

async function boxOf(page, selector) {
  await settled(page);
  return page.locator(selector).boundingBox();
}

studioTest('a new source shows its board for a while, and so does Put on air', async (studio) => {
  const stage = await studio.overlay('stage');
  assert.equal(await stage.getAttribute('body', 'data-presence'), 'full');
  await becomes(stage, 'away');

  await stage.reload();
  await stage.waitForSelector('body[data-status]');
  assert.equal(await stage.getAttribute('body', 'data-presence'), 'away');

  await press(await studio.panel({ section: 'look' }), 'Show the board for 10 seconds');
  await becomes(stage, 'full');
});

studioTest(
  'a giveaway is a small card, then the show, then nothing, which draws no frames',
  async (studio) => {
    const { server } = studio;
    const stage = await knownSource(studio, 'stage');
    await server.post('/api/picker/open', { seconds: 600 });
    for (const name of ['Ada', 'Bo']) await say(server, name, '!join');
    await becomes(stage, 'corner');
    await stage.locator('.gd-card', { hasText: /Type !join in chat.*2 entrants.*\d:\d\d/ }).waitFor();
    const card = await boxOf(stage, '.gd-card');
    assert.ok(card.width * card.height <= 0.08 * WIDE.width * WIDE.height);
    await assertNothingClipped(stage);

    await server.post('/api/picker/close');
    await becomes(stage, 'away');
    await server.post('/api/picker/draw', { speed: 'fast' });
    await stage.locator('[data-shown] .picker-champion').waitFor();
    await becomes(stage, 'away');
    const { show } = await server.get('/api/picker');
    assert.ok(Date.now() - show.ends_at >= 5000, 'the result was held');

    await stage.waitForSelector('.gd-entrance[hidden]', { state: 'attached' });
    const browser = studio.context.browser();
    await until(async () => {
      await browser.startTracing(stage, { categories: ['disabled-by-default-devtools.timeline.frame'] });
      await stage.waitForTimeout(1500);
      const { traceEvents } = JSON.parse(String(await browser.stopTracing()));
      return traceEvents.every(({ name }) => name !== 'DrawFrame');
    });
  },
);

studioTest(
  "the card for open entry stays up beside a viewer's turn, and goes with the server",
  async (studio) => {
    const { server } = studio;
    const stage = await knownSource(studio, 'stage');
    await server.post('/api/audience/options', { reels: { command: true, keyword: '!turn' } });
    await server.post('/api/picker/open', {});
    await becomes(stage, 'corner');

    await say(server, 'Ada', '!turn');
    await stage.locator('[data-shown] .chat-strip[data-phase="playing"]', { hasText: 'Ada' }).waitFor();
    const [card, board] = [await boxOf(stage, '.gd-card'), await boxOf(stage, '[data-shown] .gd-scene')];
    assert.ok(board.y + board.height <= card.y + 1, 'the board keeps clear of the card');
    const words = await boxOf(stage, '.gd-card-words');
    assert.ok(
      words.y >= card.y && words.y + words.height <= card.y + card.height,
      "no game's styles reach the card",
    );

    await becomes(stage, 'corner');
    await server.kill();
    await becomes(stage, 'away');
    await server.start();
    await stage.locator('.gd-card', { hasText: 'Type !join' }).waitFor();
  },
);

studioTest(
  "the strip names no viewer during the host's draw, and asks nothing with no server",
  async (studio) => {
    const { server } = studio;
    const overlay = await studio.overlay('ring');
    await server.post('/api/settings', { speed: 'instant' });
    await server.post('/api/audience/options', { ring: { command: true, keyword: '!turn' } });
    await say(server, 'Ada', '!turn');
    await overlay.locator('.chat-strip[data-phase="playing"]', { hasText: 'Ada' }).waitFor();

    await server.post('/api/ring/draw', { speed: 'show' });
    await overlay.waitForSelector('.gd-scene[data-status="showing"] .chat-strip[data-phase="open"]');
    await server.kill();
    await overlay.waitForSelector('.chat-strip', { state: 'detached' });
  },
);

studioTest('the odds stand beside the board only when they differ', async (studio) => {
  const stage = await studio.overlay('stage');
  await stage.locator('[data-shown] .gd-table').waitFor();
  await studio.server.play('ring', 'even', ring(['name = "Tea"', 'name = "Cake"']));
  await stage.waitForSelector('.gd-table', { state: 'detached' });
  await (await studio.overlay('stage?odds=on')).locator('[data-shown] .gd-table').waitFor();
});

studioTest('each source has its own mode, size and position', async (studio) => {
  const plain = await knownSource(studio, 'stage');
  const row = (await studio.panel({ section: 'overlays' })).locator('[data-source="stage"]');
  await row.getByText('Place this source differently').click();
  await row.getByLabel('The stage shows the board').selectOption('always');
  await row.getByLabel('Size').selectOption('50');
  await row.getByLabel('Position').selectOption('top-right');
  await screenshot(row.page(), 'source-options');
  const own = await knownSource(studio, (await row.locator('code').textContent()).split('/overlay/')[1]);
  const upright = await knownSource(studio, 'stage?layout=upright&mode=always', UPRIGHT);
  assert.equal(await plain.getAttribute('body', 'data-presence'), 'away');

  const [frame, scene] = [await boxOf(own, '#screen'), await boxOf(own, '.gd-scene')];
  const misses = [
    scene.height - frame.height / 2,
    scene.y - frame.y,
    scene.x + scene.width - frame.x - frame.width,
  ];
  assert.ok(
    misses.every((px) => Math.abs(px) < 2),
    String(misses),
  );

  const board = await boxOf(upright, '.gd-scene');
  assert.ok(board.y >= 0.29 * UPRIGHT.height && board.y + board.height <= 0.76 * UPRIGHT.height);
  await screenshot(upright, 'stage-upright', { over: 'busy' });
});

studioTest("bingo's strip keeps its size when chat plays, and is counted on its own row", async (studio) => {
  const strip = await studio.overlay('bingo?layout=compact', { width: 800, height: 140 });
  const before = await boxOf(strip, '.bingo-strip');
  await studio.server.post('/api/audience/options', { bingo: { on: true } });
  await strip.getByText(/Type !\w+ for a card/).waitFor();
  assert.deepEqual(await boxOf(strip, '.bingo-strip'), before);

  const panel = await studio.panel({ section: 'overlays' });
  await panel.locator('[data-source="bingo?layout=compact"] .pill').waitFor();
  assert.equal(await panel.locator('[data-source="bingo"] .pill').isVisible(), false);
});

studioTest('bingo is a card between balls, with the code that players need', async (studio) => {
  const { server } = studio;
  const stage = await knownSource(studio, 'stage');
  await server.post('/api/bingo/players', { names: ['Ada', 'Bo'] });
  await server.post('/api/bingo/draw', { speed: 'instant' });
  const { code, last } = await server.get('/api/bingo');
  await stage.locator('[data-shown] .bingo-code', { hasText: code }).waitFor();

  await becomes(stage, 'corner');
  await stage.locator('.gd-card', { hasText: code }).waitFor();
  assert.equal(await stage.locator('.gd-card .bingo-ball b').textContent(), String(last.ball));
});
