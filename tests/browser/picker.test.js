// The name picker as a host uses it, from a dropped file to the history.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { MARGIN_ROWS, legibleFrom, rollNames, stepTimes } from '../../overlays/picker/roll.js';
import { assertAccessible, assertNothingClipped, screenshot, settled } from './support/screenshots.js';
import { copied, dropFile, press, pressAction, studioTest, until } from './support/studio.js';

const AWKWARD = [
  '<b>Zoë</b> 🎲',
  'محمد عبد الرحمن',
  'Константин Константинопольский-Задунайский',
  '山田 太郎',
  'W'.repeat(100),
  '👨‍👩‍👧‍👦',
  'Bo',
];

const importNames = (server, names) =>
  server.request('/api/picker/import?name=list.txt', { method: 'POST', body: names.join('\n') });
const numbered = (count) => Array.from({ length: count }, (_, index) => `Viewer ${index + 1}`);

/** Whatever has scrolled half under the top bar would count as too small a target. */
async function assertAccessibleFromTop(page) {
  await page.evaluate(() => window.scrollTo(0, 0));
  await assertAccessible(page);
}

test('a spin stops on its result, whatever the size of the list', () => {
  for (const reel of [[], ['Ada'], ['Ada', 'Bo'], ['A…', 'Bo', 'Cy'], numbered(40)]) {
    const names = rollNames({ reel, result: 'Ada', steps: 38 });
    assert.equal(names.length, 38 + 2 * MARGIN_ROWS + 1);
    assert.equal(names[38 + MARGIN_ROWS], 'Ada');
    assert.ok(!names.includes('A…'));
  }
});

test('names pass at full contrast no more than three times a second', () => {
  for (const duration of [700, 900, 2000, 2400, 3600, 5000, 20_000, 60_000]) {
    const times = [0, ...stepTimes(duration), duration];
    const clearFromMs = legibleFrom(duration) * duration;
    const stays = times.slice(1).map((untilMs, index) => ({ untilMs, lastsMs: untilMs - times[index] }));
    const clear = stays.filter(({ untilMs, lastsMs }) => untilMs - lastsMs / 2 >= clearFromMs);
    assert.ok(clear.length >= 1 && clear.length < stays.length, `${clear.length} clear in ${duration} ms`);
    for (const { untilMs, lastsMs } of clear) {
      // The last name goes on standing after the spin, for 300 ms at least.
      assert.ok(lastsMs + (untilMs === duration ? 300 : 0) >= 1000 / 3, `${lastsMs} ms in ${duration} ms`);
    }
  }
});

studioTest('a dropped file goes to a winner on the overlay, a redraw and the history', async (studio) => {
  const { server } = studio;
  const overlay = await studio.overlay('picker');
  const panel = await studio.panel({ game: 'picker' });
  await panel.waitForSelector('.gd-cabinet');
  await settled(panel);
  await dropFile(panel.locator('.monitor'), 'entries.csv', 'Name,Tickets\nAda,1\nBo,2\nCy,3\n');
  await press(panel, 'Use this list');
  await overlay.locator('.picker-count', { hasText: '3' }).waitFor();
  assert.deepEqual(await overlay.locator('.picker-newest bdi').allTextContents(), ['Cy', 'Bo', 'Ada']);

  await press(panel, 'Prizes…');
  await panel.getByLabel('Name', { exact: true }).fill('Game key');
  await panel.getByText('Add keys or codes').click();
  await panel.getByLabel('Keys, one to a line').fill('KEY-1234');
  await press(panel, 'Save');
  await pressAction(panel, 'Draw a winner: Game key');
  const first = await overlay.locator('.picker-card[data-won] .picker-champion').textContent();
  assert.equal(first, (await server.get('/api/picker')).show.results[0].name);
  await press(panel, `Copy key: ${first}`);
  await copied(panel, (text) => text === 'KEY-1234');
  assert.ok(!(await panel.content()).includes('KEY-1234') && !(await overlay.content()).includes('KEY-1234'));

  await server.post('/api/settings', { speed: 'fast' });
  await press(panel, `Reroll: ${first}`);
  await panel.getByText('key was shown or copied').waitFor();
  await press(panel, 'Reroll');
  await overlay.locator('body[data-status="ready"] .gd-result-label', { hasText: first }).waitFor();
  const second = await overlay.locator('.picker-champion').textContent();
  assert.ok(second !== first && ['Ada', 'Bo', 'Cy'].includes(second));
  await press(panel, 'More…');
  await press(panel, 'Copy for chat');
  await copied(panel, (text) => text === `Giveaway: ${second} — Game key`);
  await press(panel.getByRole('dialog'), 'Done');
  await press(panel, `Details: ${second}`);
  await press(panel, 'To the ring');
  await until(async () => (await server.get('/api/ring')).show?.for === second);

  const history = await studio.panel({ game: 'picker', section: 'history', width: 300 });
  await history.getByRole('combobox', { name: 'Games' }).selectOption('picker');
  await history.getByText('Replaced: No answer').waitFor();
  await history.getByRole('searchbox').fill(second.toUpperCase());
  await history.getByText('Replaced: No answer').waitFor({ state: 'detached' });
  await history.getByLabel(`Delivered: ${second}`).check();
  await until(async () => (await server.get('/api/rounds?game=picker&owed=true')).total === 0);
  await assertAccessibleFromTop(history);
});

studioTest(
  'the host edits a long list in a narrow dock, and both pages hold only a little of it',
  async (studio) => {
    const { server } = studio;
    await importNames(server, numbered(20_000));
    const panel = await studio.panel({ game: 'picker', width: 300 });
    const entrant = async () => (await server.get('/api/picker/entrants?search=19999')).entrants[0];

    await press(panel, 'List…');
    await panel.getByLabel('Search entrants').fill('ewer 19999');
    await panel.getByLabel('Tickets of Viewer 19999').fill('20001');
    await panel.getByLabel('Tickets of Viewer 19999').press('Enter');
    const odds = await studio.overlay('odds?game=picker');
    await odds.locator('tr', { hasText: 'Viewer 19999' }).getByText('50.0%').waitFor();
    await odds.locator('tr', { hasText: '19,999 people' }).getByText('1 in 40,000').waitFor();
    await panel.getByLabel('Viewer 19999 is absent today').check();
    await until(async () => (await entrant()).out === 'absent');
    await panel.locator('.pager').getByText('Absent today', { exact: true }).waitFor();
    await assertAccessibleFromTop(panel);
    await press(panel, 'Remove Viewer 19999');
    await until(async () => !(await entrant()));
    await press(panel.getByRole('dialog'), 'Done');

    // The press follows the typing at once, and must draw the number typed.
    await server.post('/api/settings', { speed: 'fast' });
    await panel.getByLabel('How many', { exact: true }).fill('150');
    await pressAction(panel, 'Draw');
    await panel.getByText('1–25 of 150').waitFor();
    assert.ok((await panel.locator('body *').count()) < 1500);

    await press(panel, 'New giveaway');
    await press(panel, 'Discard 19,999 entrants');
    await panel.locator('#action', { hasText: 'Add names' }).waitFor();
  },
);

studioTest('a list that changes keeps the focus, the typing and the scroll', async (studio) => {
  const { server } = studio;
  await importNames(server, numbered(8));
  const panel = await studio.panel({ game: 'picker', width: 300, height: 500 });
  const { entrants } = await server.get('/api/picker/entrants');
  const focused = () => panel.evaluate(() => document.activeElement.getAttribute('aria-label'));

  await press(panel, 'List…');
  const drawer = panel.getByRole('dialog');
  await panel.getByLabel('Viewer 5 is absent today').focus();
  assert.ok((await drawer.evaluate(({ scrollTop }) => scrollTop)) > 0);
  await drawer.evaluate((element) => element.scrollTo(0, 0));
  await server.post('/api/picker/reweigh', { id: entrants[4].id, weight: 7 });
  await until(async () => (await panel.getByLabel('Tickets of Viewer 5').inputValue()) === '7');
  assert.equal(await focused(), 'Viewer 5 is absent today');
  assert.equal(await drawer.evaluate(({ scrollTop }) => scrollTop), 0);

  await panel.getByLabel('Tickets of Viewer 3').fill('12');
  await server.post('/api/picker/reweigh', { id: entrants[2].id, weight: 2 });
  await server.post('/api/picker/remove', { id: entrants[0].id });
  await panel.getByLabel('Tickets of Viewer 1').waitFor({ state: 'detached' });
  assert.equal(await focused(), 'Tickets of Viewer 3');
  assert.equal(await panel.getByLabel('Tickets of Viewer 3').inputValue(), '12');

  // A second Enter must not remove the next person.
  await panel.getByLabel('Remove Viewer 6').press('Enter');
  await panel.getByLabel('Remove Viewer 6').waitFor({ state: 'detached' });
  assert.equal(await panel.evaluate(() => document.activeElement.className), 'pager-rows');
});

studioTest('a reroll that was asked for before another takes nothing from the new winner', async (studio) => {
  const { server } = studio;
  await importNames(server, numbered(3));
  await server.post('/api/settings', { speed: 'instant' });
  const [first] = (await server.post('/api/picker/draw')).results;
  const panel = await studio.panel({ game: 'picker' });
  await press(panel, `Reroll: ${first.name}`);

  const [second] = (await server.post('/api/picker/redraw', { place: 1, reason: 'Silent' })).results;
  await press(panel, 'Reroll');

  await panel.getByText(`This prize has already gone to ${second.name}`).waitFor();
  assert.equal((await server.get('/api/picker')).winners[0].name, second.name);
});

studioTest(
  'the question before a reroll warns of what is done with the prize while it is open',
  async (studio) => {
    const { server } = studio;
    await importNames(server, numbered(3));
    await server.post('/api/settings', { speed: 'instant' });
    await server.post('/api/picker/configure', { prizes: [{ name: 'Game key', keys: ['KEY-1', 'KEY-2'] }] });
    await server.post('/api/picker/draw');
    const [win] = (await server.get('/api/wins')).wins;
    const panel = await studio.panel({ game: 'picker' });
    await press(panel, `Reroll: ${win.name}`);
    const question = panel.getByRole('dialog');
    await question.getByLabel('The reason').waitFor();
    assert.equal(await question.locator('.notice').count(), 0);

    await server.post(`/api/wins/${win.id}/key`);
    await question.getByText('key was shown or copied').waitFor();
    await server.post(`/api/wins/${win.id}`, { state: 'delivered' });
    await question.getByText('marked as delivered').waitFor();
    await press(question, 'Reroll');

    await question.waitFor({ state: 'detached' });
    const { wins } = await server.get('/api/wins');
    assert.deepEqual(
      wins.map(({ state, key }) => [state, key]),
      [
        ['owed', 'KEY-2'],
        ['replaced', 'KEY-1'],
      ],
    );
  },
);

studioTest('every mode shows awkward names whole and as text, in Russian', async (studio) => {
  const { server } = studio;
  await server.post('/api/settings', { language: 'ru', speed: 'instant' });
  await importNames(server, AWKWARD);
  const overlay = await studio.overlay('picker', { width: 720, height: 720 });
  const prizes = ['Подарочная подписка на целый год', 'Стикеры'].map((name) => ({ name }));
  const tasks = [
    'Выбрать следующую игру',
    'Спеть',
    'Придумать название',
    'Считать очки',
    'Судить',
    'Вести чат',
    'Молчать',
  ];
  for (const mode of ['winners', 'order', 'pairs', 'teams', 'tasks', 'elimination']) {
    await server.post('/api/picker/configure', { mode, count: 7, prizes, tasks });
    const { seq } = await server.post('/api/picker/draw');
    await overlay.locator('.gd-receipt b', { hasText: String(seq) }).waitFor();
    assert.deepEqual(
      (await overlay.locator('.picker-name').allTextContents()).sort(),
      [...AWKWARD].sort(),
      mode,
    );
    await assertNothingClipped(overlay);
    await screenshot(overlay, `picker-${mode}`, { over: 'busy' });
  }
  const { show } = await server.get('/api/picker');
  assert.equal(await overlay.locator('[data-just-out]').textContent(), show.results[0].name);
});

studioTest('a page that opens in mid-spin rests on the same winner', async (studio) => {
  await importNames(studio.server, numbered(500));
  const early = await studio.overlay('picker');
  const { results } = await studio.server.post('/api/picker/draw', { speed: 'show', count: 3 });
  const late = await studio.overlay('picker');
  // The last name stands for only a moment, so the page itself takes note of it.
  await late.evaluate(() => {
    const note = () =>
      (window.landed = document.querySelector('.picker-landed')?.textContent || window.landed);
    new MutationObserver(note).observe(document.body, { childList: true, subtree: true, attributes: true });
  });
  for (const page of [early, late]) {
    await page.waitForSelector('[data-won]');
    assert.deepEqual(
      await page.locator('[data-won] .picker-name').allTextContents(),
      results.map(({ name }) => name),
    );
  }
  assert.equal(await late.evaluate(() => window.landed), results[2].name);
});

studioTest(
  'pasted names are saved as a list, and an automatic elimination can be paused in mid-show',
  async (studio) => {
    const { server } = studio;
    const panel = await studio.panel({ game: 'picker' });
    await pressAction(panel, 'Add names');
    await panel.keyboard.insertText('Ada\nBo\nCy\nDi');
    await press(panel, 'Preview names');
    await press(panel, 'Use this list');
    await until(async () => (await panel.getByRole('dialog').count()) === 0);
    await press(panel, 'List…');
    await press(panel, 'Saved lists');
    await panel.getByLabel('Save these entrants as').fill('Regulars');
    await press(panel, 'Save');
    await panel
      .getByRole('dialog', { name: 'Saved lists' })
      .getByText('4 entrants', { exact: true })
      .waitFor();
    await panel.keyboard.press('Escape');
    await press(panel.getByRole('dialog'), 'Done');

    await press(panel, 'More…');
    await panel.getByLabel('Mode', { exact: true }).selectOption('elimination');
    await panel.getByLabel('Seconds between knockouts').fill('60');
    await panel.getByLabel('Knock out automatically').check();
    await pressAction(panel, 'Run the elimination');
    await pressAction(panel, 'Pause the elimination');
    await panel.waitForSelector('[data-state="out"][data-just-out]');
    await until(async () => (await server.get('/api/picker')).auto === false);
    assert.equal((await server.get('/api/picker')).in_drum, 3);

    await server.post('/api/settings', { speed: 'instant' });
    await server.post('/api/picker/configure', { pause_seconds: 0 });
    await pressAction(panel, 'Run the elimination');
    const winner = await panel.locator('.picker-champion').textContent();
    assert.equal(winner, (await server.get('/api/picker/places')).places[0].name);
  },
);

studioTest('the editor writes names with tickets, which join at the next round', async (studio) => {
  const panel = await studio.panel({ game: 'picker', section: 'preset', width: 300 });
  await panel.getByLabel('Names, one to a line').fill('Ada * 3\n\nBo');
  await assertAccessibleFromTop(panel);
  await press(panel, 'Save');
  await panel.locator('.toast[data-tone="done"]').waitFor();
  await studio.server.post('/api/picker/restart');
  const { entrants } = await studio.server.get('/api/picker/entrants');
  assert.deepEqual(
    entrants.map(({ name, weight }) => [name, weight]),
    [
      ['Ada', 3],
      ['Bo', 1],
    ],
  );
});
