// The reels on screen and in the panel. A strip as long as the window shows the same symbols at every stop.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { planReel } from '../../overlays/reels/motion.js';
import { withCount } from '../../panel/reels/strips.js';
import { assertAccessible, assertNothingClipped, screenshot } from './support/screenshots.js';
import { pressAction, studioTest, until } from './support/studio.js';

const LONG_NAME = 'Александра Константинопольская-Задунайская';

/** Strips are words, a letter to a symbol. Only `f` and `S` matter. */
const machine = (keys, strips, fish, scatter = '') => `game = "reels"
${keys}
strips = ${JSON.stringify(strips.split(' ').map((word) => [...word]))}
symbols = [{ id = "f", name = "Fish", emoji = "🐟", pays = { ${fish} } }, { id = "a" }, { id = "b" }, { id = "S", kind = "scatter", emoji = "🧶"${scatter} }]`;

const resting = (page) =>
  page.$$eval('.reels-rest', (reels) =>
    reels.map((reel) => [...reel.children].map((cell) => cell.dataset.symbol)),
  );
const says = (page, text, selector = '.gd-result-text') =>
  page.locator(selector, { hasText: text }).first().waitFor();

test('a reel runs its strip from the old window to the new, and overshoots once', () => {
  for (const [length, from, to, speed, durationMs] of [
    [40, 3, 31, 'show', 3150],
    [3, 0, 0, 'fast', 1000],
    [300, 7, 8, 'show', 3150],
  ]) {
    const strip = Array.from({ length }, (_, stop) => stop);
    const plans = [4, 3, 2, 1, 0].map((reelsAfter) =>
      planReel({ strip, rows: 3, from, to, reelsAfter, speed, durationMs }),
    );
    assert.ok(plans.every((plan, reel) => reel === 0 || plan.landsMs > plans[reel - 1].landsMs));
    assert.equal(plans[4].restsMs, durationMs);
    for (const { tape, distance, travelled, landsMs, restsMs } of plans) {
      const symbols = tape.map(({ symbol }) => symbol);
      assert.deepEqual(
        [symbols[1], symbols[distance + 1], Math.abs(travelled(0)), travelled(restsMs)],
        [to, from, 0, distance],
      );
      const seams = tape.filter(
        (_, place) => place > 0 && symbols[place] !== (symbols[place - 1] + 1) % length,
      );
      assert.ok(seams.length <= (length === 3 ? 0 : 1));
      const path = Array.from({ length: restsMs + 1 }, (_, atMs) => travelled(atMs));
      assert.ok(
        path.every((place, atMs) => atMs === 0 || Math.abs(place - path[atMs - 1]) < 0.06),
        'the reel jumps',
      );
      assert.equal(path.indexOf(Math.max(...path)), landsMs);
      assert.ok(path[landsMs] > distance && path[landsMs] < distance + 0.25);
    }
  }
});

test('the editor spreads a symbol over a strip and keeps the order of the rest', () => {
  assert.equal(withCount([...'xabcdefg'], 'x', 2).join(''), 'xabcxdefg');
  assert.equal(withCount([...'xaxbcdxefg'], 'x', 2).join(''), 'axbcdxefg');
  assert.equal(withCount([], 'x', 3).join(''), 'xxx');
});

studioTest('the reels stop on the committed screen', async (studio) => {
  const overlay = await studio.overlay('reels');
  // What each running reel shows on its last frame, read as soon as it starts.
  await overlay.evaluate(() => {
    const lastFrame = (tape) => {
      const [animation] = tape.getAnimations();
      const shift = new DOMMatrix(animation.effect.getKeyframes().at(-1).transform).f;
      return [...tape.children]
        .slice(Math.round(-shift / tape.firstChild.offsetHeight))
        .slice(0, 3)
        .map((cell) => cell.dataset.symbol);
    };
    new MutationObserver(() => {
      const tapes = [...document.querySelectorAll('.reels-tape')];
      if (tapes.length)
        window.seen ??= {
          screen: tapes.map(lastFrame),
          lit: document.querySelectorAll('[data-won]').length,
          win: document.querySelector('[data-meter="win"]').textContent,
        };
    }).observe(document.body, { childList: true, subtree: true });
  });
  await pressAction(await studio.panel({ game: 'reels' }), 'Spin for 25');
  const { show, coins } = await until(async () =>
    studio.server.get('/api/reels').then((view) => view.draws === 1 && view),
  );
  await says(overlay, `No. ${show.seq}`, '.gd-receipt');
  await overlay.waitForSelector('body[data-status="ready"]');

  const { screen } = show.results[0];
  assert.deepEqual(await overlay.evaluate(() => window.seen), { screen, lit: 0, win: 'Win—' });
  assert.deepEqual(await resting(overlay), screen);
  await says(overlay, coins.toLocaleString('en'), '[data-meter="balance"]');
  await overlay.reload();
  await overlay.waitForSelector('.reels-rest');
  assert.deepEqual(await resting(overlay), screen);
});

studioTest(
  'a win shows its working or its line, and only one that beats the stake is cheered',
  async (studio) => {
    const overlay = await studio.overlay('reels');
    const spin = () => studio.server.post('/api/reels/draw', { speed: 'instant' });
    await studio.server.play('reels', 'ways', machine('cost = 25', 'faa ffa ffb ffb aab', '4 = 20'));
    await spin();
    await says(overlay, '8 ways at 20 each: 160 coins', '[data-tone="win"]');
    assert.equal(await overlay.locator('[data-tier="win"] [data-won][data-symbol="f"]').count(), 7);

    await studio.server.play('reels', 'small', machine('cost = 161', 'faa ffa ffb ffb aab', '4 = 20'));
    await spin();
    await says(overlay, '8 ways', '[data-tone="blank"]');
    assert.equal(await overlay.locator('[data-tier="small"]').count(), 1);

    await studio.server.play(
      'reels',
      'lines',
      machine('lines = [[0, 1, 2], [1, 1, 1]]', 'fff fff fff', '3 = 1'),
    );
    await studio.server.post('/api/reels/bet', { lines: [1] });
    await spin();
    await says(overlay, 'Line 1 · Fish, 3 in a row', '.gd-result-label');
    assert.deepEqual(await overlay.$$eval('[data-line]', (lines) => lines.map((line) => line.dataset.line)), [
      '1',
    ]);
  },
);

studioTest('the stage stays up for a banner that follows many wins', async (studio) => {
  const pathOf = (number) => [...number.toString(3).padStart(4, '0')].map(Number);
  const lines = Array.from({ length: 36 }, (_, number) => pathOf(number));
  await studio.server.play(
    'reels',
    'many',
    machine(`lines = ${JSON.stringify(lines)}`, 'fff fff fff fff', '4 = 100'),
  );
  const stage = await studio.overlay('stage');
  await studio.server.post('/api/reels/draw', { speed: 'instant' });
  await says(stage, '3,600 coins', '[data-shown] .reels-banner[data-moment="big"]');
});

studioTest("a symbol can be the streamer's own picture", async (studio) => {
  const gif = Buffer.from('R0lGODlhAQABAIAAAP8AAAAAACwAAAAAAQABAAACAkQBADs=', 'base64');
  const { picture } = await studio.server.post('/api/pictures?name=emote.gif', gif);
  await studio.server.play(
    'reels',
    'emotes',
    machine('', 'fab fab fab', '3 = 1').replace('id = "a"', `id = "a", picture = "${picture}"`),
  );
  const overlay = await studio.overlay('reels');
  await overlay.waitForFunction(
    () => document.querySelector('[data-symbol="a"] img[src*="/pictures/"]')?.naturalWidth === 1,
  );
});

studioTest('a pick bonus is played from the panel, across a restart', async (studio) => {
  await studio.server.play(
    'reels',
    'pick',
    machine('cost = 10', 'Saa Sbb Sff', '3 = 1', ', pick = { prizes = [5, 10, 25], wait = 600 }'),
  );
  const [overlay, panel] = [await studio.overlay('reels'), await studio.panel({ game: 'reels' })];
  await panel.getByLabel('Spinner', { exact: true }).fill('<b>Zoë</b>');
  await pressAction(panel, 'Spin');
  await says(overlay, '<b>Zoë</b>, pick a box', '.reels-pick-title');

  await studio.server.kill();
  await studio.server.start();
  await panel.reload();
  await panel.click('button[data-box="3"]');
  await overlay.waitForSelector('[data-box="3"] .reels-box-prize', { state: 'attached' });
  const { show, leaders } = await studio.server.get('/api/reels');
  const { choice, times } = show.results[0];
  assert.deepEqual([choice, leaders], [3, [{ name: '<b>Zoë</b>', coins: 9990 + 10 * times }]]);
  await says(overlay, `${10 * times} coins`);
  assert.equal(await overlay.locator('.reels-box-prize').count(), 1);
});

studioTest('free spins play themselves and are totalled', async (studio) => {
  await studio.server.play(
    'reels',
    'free',
    machine(
      'cost = 1',
      `fff fff fff S${'ab'.repeat(14)}`,
      '3 = 1',
      ', free_spins = { count = 1, spins = 2, multiplier = 3 }',
    ),
  );
  await until(
    async () => (await studio.server.post('/api/reels/draw', { speed: 'instant' })).results[0].free_spins,
  );
  const overlay = await studio.overlay('reels');
  const { show } = await until(() => studio.server.get('/api/reels').then((view) => !view.bonus && view));
  const total = show.results[0].free_total;
  assert.ok(total >= 162 && total % 162 === 0);
  await says(overlay, total.toLocaleString('en'), '[data-meter="win"]');
});

studioTest('the panel sets the bet and the lines, and starts and stops Auto', async (studio) => {
  await studio.server.play('reels', 'lines', machine('lines = 9', 'faa fbb faa', '3 = 1'));
  const panel = await studio.panel({ game: 'reels' });
  await panel.getByLabel('×5').click();
  await says(panel, 'Spin for 45', '#action');
  await panel.getByText('Lines on: 9 of 9').click();
  await panel.locator('.reels-switches input').nth(1).click();
  await says(panel, 'Spin for 40', '#action');
  await panel.getByLabel('Spins on Auto').fill('200');
  await panel.getByRole('button', { name: 'Start Auto' }).click();
  await panel.locator('.controls').getByRole('button', { name: 'Stop Auto' }).click();
  const view = await until(() =>
    studio.server.get('/api/reels').then((view) => !view.auto && view.status === 'ready' && view),
  );
  assert.deepEqual([view.active, view.staked / view.draws], [[1, 3, 4, 5, 6, 7, 8, 9], 40]);
});

studioTest('the odds page has the paytable, the figures and the share of ways', async (studio) => {
  await studio.server.post('/api/reels/load', { preset: 'starlight' });
  const page = await studio.overlay('odds?game=reels');
  const { odds } = await studio.server.get('/api/reels');
  const totals = await page.$$eval('.gd-total b', (values) => values.map((value) => value.textContent));
  assert.deepEqual(totals, [
    `${odds.total_percent.toFixed(2)}%`,
    `${odds.hit_percent.toFixed(1)}%`,
    `1 in ${Math.round(100 / odds.free_spins_chance_percent)}`,
    '8.2%',
  ]);
  assert.equal(await page.locator('td', { hasText: '1 in' }).count(), odds.paytable.length);
});

studioTest('the editor counts the return as it is typed, and saves the machine', async (studio) => {
  await studio.server.play('reels', 'mine', `# My machine\n${machine('cost = 10', 'faa fbb faS', '3 = 4')}`);
  const panel = await studio.panel({ game: 'reels', section: 'preset' });
  const figures = '.reels-figures-main';
  await says(panel, '40.000%', figures);
  for (const fold of ['Symbols and what they pay', 'Reels, lines and bets'])
    await panel.getByText(fold).click();
  const fish = panel.getByRole('group', { name: 'Fish' });
  await fish.getByLabel('× 3').fill('9');
  await says(panel, '90.000%', figures);
  await fish.getByLabel('1', { exact: true }).fill('2');
  await says(panel, '135.000%', figures);
  await panel.getByLabel('Pays by').selectOption('9');
  await says(panel, '50.000%', figures);
  await panel.getByRole('button', { name: 'Add a prize' }).click();
  await panel.getByRole('switch', { name: 'Pick bonus' }).check();
  await panel.getByRole('button', { name: 'Save', exact: true }).click();

  const view = await until(() =>
    studio.server.get('/api/reels').then((view) => view.mode === 'lines' && view),
  );
  assert.deepEqual([view.cost, view.prizes[0].remaining, view.symbols[3].pick.prizes], [9, 1, [5, 10, 25]]);
  assert.match(readFileSync(join(studio.server.data, 'presets', 'mine.toml'), 'utf8'), /^# My machine/);
});

studioTest('in Russian, with long names, nothing is clipped and the narrow panel works', async (studio) => {
  await studio.server.post('/api/settings', { language: 'ru' });
  await studio.server.post('/api/reels/load', { preset: 'prize-machine-ru' });
  await until(
    async () =>
      (await studio.server.post('/api/reels/draw', { for: LONG_NAME, house: true, speed: 'instant' }))
        .results[0].prizes.length,
  );
  const stage = await studio.overlay('stage?mode=always');
  await assertNothingClipped(stage);
  await screenshot(stage, 'reels-ru', { over: 'busy' });
  for (const section of ['play', 'preset'])
    await assertAccessible(await studio.panel({ game: 'reels', section, width: 300 }));
});
