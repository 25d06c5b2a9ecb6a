// Three evenings of real prizes, each played from the panel as its host would.

import assert from 'node:assert/strict';
import { chatTest } from './support/platforms.js';
import { assertAccessible, assertNothingClipped, screenshot, settled } from './support/screenshots.js';
import { copied, dialogClosed, dropFile, press, pressAction, studioTest, until } from './support/studio.js';

const DESKTOP = { game: 'picker', width: 1440, height: 900 };
const STEAM_KEYS = ['AAAA-1111', 'BBBB-2222', 'CCCC-3333'];

async function openPanel(studio) {
  await studio.server.post('/api/settings', { guided: true, speed: 'fast' });
  return studio.panel(DESKTOP);
}

/** Fills in the prize editor, which must be empty. */
async function makePrizes(panel, prizes, picture) {
  await press(panel, 'Prizes…');
  for (const [index, { name, emoji, quantity, only, suspense, keys }] of prizes.entries()) {
    if (index > 0) await press(panel, 'Add a prize');
    const row = panel.getByRole('group', { name: `Prize ${index + 1}` });
    await row.getByLabel('Name').fill(name);
    if (quantity) await row.getByLabel('Left to give').fill(String(quantity));
    if (only) await row.getByLabel('Who can win').selectOption(only);
    if (suspense) await row.getByLabel('Seconds of suspense').fill(String(suspense));
    if (keys) {
      await row.getByText('Add keys or codes').click();
      await row.getByLabel('Keys, one to a line').fill(keys.join('\n'));
    }
    if (emoji) {
      await row.locator('.art-field').click();
      await press(panel, emoji);
    }
  }
  await assertAccessible(panel);
  await screenshot(panel, picture);
  await press(panel, 'Save');
  await dialogClosed(panel);
}

const wins = async (server, query = '') => (await server.get(`/api/wins?${query}`)).wins;

/** Presses the big button, and gives the round's wins once there are this many. */
async function drawUntil(studio, panel, label, count) {
  await pressAction(panel, label);
  await until(async () => (await wins(studio.server)).length === count);
  return wins(studio.server);
}

/** Where the screen's cards are, how many controls can be seen, and how far the page could scroll. */
async function layoutOf(panel) {
  await settled(panel);
  return panel.evaluate(() => {
    function isInSight(control) {
      const { left, top, width, height } = control.getBoundingClientRect();
      return control.contains(document.elementFromPoint(left + width / 2, top + height / 2));
    }
    const places = [...document.querySelectorAll('.giveaway > *')].map((card) =>
      card.getBoundingClientRect().toJSON(),
    );
    const controls = [...document.querySelectorAll('button, a, input, select, textarea, summary')].filter(
      isInSight,
    );
    return { places, controls: controls.length, scroll: document.documentElement.scrollHeight - innerHeight };
  });
}

chatTest(
  'a streamer gives three keys and a subscribers’ grand prize from one screen',
  async (studio, platforms) => {
    const { server } = studio;
    await platforms.connect(server);
    await server.post('/api/audience/options', { claim: { seconds: 600 } });
    const overlay = await studio.overlay('picker', { width: 720, height: 720 });
    const panel = await openPanel(studio);
    const atFirst = await layoutOf(panel);
    await screenshot(panel, 'evening-stream-empty');
    const prizes = [
      { name: 'Hades', emoji: '🎮', keys: STEAM_KEYS },
      { name: 'Steam Deck', emoji: '👑', only: 'subscriber', suspense: 2 },
    ];
    await makePrizes(panel, prizes, 'evening-stream-prizes');

    await pressAction(panel, 'Open entry');
    await overlay.locator('.chat-strip[data-phase="open"]').waitFor();
    // Subscribers outnumber the four who can win or be replaced before their prize is drawn.
    const isSubscriber = (name) => name.startsWith('Sub');
    const viewers = ['Ada', 'Bo', 'Cy', 'Sub_Di', 'Sub_Ed', 'Sub_Flo', 'Sub_Gus', 'Sub_Hal'];
    const say = (name, text) =>
      platforms.sayOnTwitch(
        viewers.indexOf(name) + 1,
        name,
        text,
        isSubscriber(name) ? 'badges=subscriber/1' : undefined,
      );
    for (const name of viewers) say(name, '!join');
    await panel.getByText('In for this draw: 8 of 8.').waitFor();
    await pressAction(panel, 'Close entry');

    const [first] = await drawUntil(studio, panel, 'Draw a winner: Hades', 1);
    await panel.locator('.winner [data-status="waiting"]').waitFor();
    say(first.name, 'no way!! thank you');
    await panel
      .locator('.winner', { hasText: 'no way!! thank you' })
      .locator('[data-status="claimed"]')
      .waitFor();
    assert.ok(!(await panel.content()).includes(STEAM_KEYS[0]));
    await press(panel, `Copy key: ${first.name}`);
    await copied(panel, (text) => text === STEAM_KEYS[0]);
    await panel.getByLabel(`Delivered: ${first.name}`).check();

    const [silent] = await drawUntil(studio, panel, 'Draw a winner: Hades', 2);
    await press(panel, `Reroll: ${silent.name}`);
    await panel.keyboard.press('Enter');
    await until(async () => (await wins(server)).length === 3);
    const [third] = await drawUntil(studio, panel, 'Draw a winner: Hades', 4);
    await panel.getByLabel(`Delivered: ${third.name}`).waitFor();
    await panel.getByText('Only subscribers can win this.').waitFor();
    const afterThree = await layoutOf(panel);
    assert.deepEqual(afterThree.places, atFirst.places);
    assert.equal(afterThree.scroll, 0);
    assert.ok(afterThree.controls > 25 && afterThree.controls <= 39, `${afterThree.controls} controls`);
    await assertAccessible(panel);
    await screenshot(panel, 'evening-stream');

    const all = await drawUntil(studio, panel, 'Draw a winner: Steam Deck', 5);
    assert.ok(isSubscriber(all[0].name));
    assert.equal((await server.get('/api/picker')).show.detail.spin_ms, 2000);
    assert.deepEqual(all.map(({ state, key }) => [state, key]).reverse(), [
      ['delivered', STEAM_KEYS[0]],
      ['replaced', null],
      ['owed', STEAM_KEYS[1]],
      ['owed', STEAM_KEYS[2]],
      ['owed', null],
    ]);
    await overlay.locator('.gd-result-text', { hasText: 'Steam Deck' }).waitFor();
    assert.doesNotMatch(await overlay.locator('body').innerText(), /Place \d/);

    await panel.setViewportSize({ width: 300, height: 700 });
    await assertAccessible(panel);
    await screenshot(panel, 'evening-stream-dock', { fullPage: true });
  },
);

studioTest(
  'a charity marathon gives its stock over several giveaways, and to nobody twice',
  async (studio) => {
    const { server } = studio;
    const board = await studio.overlay('winners', { width: 760, height: 1080 });
    const panel = await openPanel(studio);
    await makePrizes(panel, [{ name: 'Signed poster', emoji: '🎨', quantity: 3 }], 'evening-marathon-prizes');
    async function bringDonors() {
      await dropFile(panel.locator('.monitor'), 'donors.csv', 'Name,Tickets\nAda,10\nБорис,4\nCy,2\nDi,1\n');
      await press(panel, 'Use this list');
    }

    await bringDonors();
    await drawUntil(studio, panel, 'Draw a winner: Signed poster', 1);
    await press(panel, 'New giveaway');
    await panel.getByText('1 prize is not delivered yet.').waitFor();
    await press(panel, 'Discard 4 entrants');
    await panel.locator('#action', { hasText: 'Add names' }).waitFor();
    await bringDonors();
    await panel.getByText('In for this draw: 3 of 4.').waitFor();
    await drawUntil(studio, panel, 'Draw a winner: Signed poster', 2);

    // Teams for a game, another preset and back again let no winner in, and lose no poster.
    await press(panel, 'More…');
    await screenshot(panel, 'evening-more');
    await panel.getByLabel('Mode', { exact: true }).selectOption('teams');
    await press(panel, 'Change mode');
    await pressAction(panel, 'Make teams');
    await until(async () => (await server.get('/api/picker')).board.length === 4);
    await press(panel, 'More…');
    await panel.getByLabel('Setup', { exact: true }).selectOption('last-one-standing');
    await press(panel, 'Switch setup');
    await until(async () => (await server.get('/api/picker')).preset === 'last-one-standing');
    await panel.getByLabel('Setup', { exact: true }).selectOption('giveaway');
    await until(async () => (await server.get('/api/picker')).preset === 'giveaway');
    await press(panel.getByRole('dialog'), 'Done');
    await panel.getByText('In for this draw: 2 of 4.').waitFor();

    // A draw that is undone gives its poster back.
    await drawUntil(studio, panel, 'Draw a winner: Signed poster', 3);
    await press(panel, 'More…');
    await press(panel, 'Undo the draws');
    await panel
      .getByRole('dialog', { name: "Undo this giveaway's draws?" })
      .getByRole('button', { name: 'Undo the draws' })
      .click();
    await panel.getByText('In for this draw: 1 of 4.').waitFor();
    const all = await drawUntil(studio, panel, 'Draw a winner: Signed poster', 4);
    assert.deepEqual(
      all.map(({ state }) => state),
      ['owed', 'void', 'owed', 'owed'],
    );
    assert.equal(new Set(all.map(({ name }) => name)).size, 4);

    const standing = all.filter(({ state }) => state === 'owed').map(({ name }) => name);
    await until(
      async () => (await board.locator('.winners-name').allTextContents()).join() === standing.join(),
    );
    await assertNothingClipped(board);
    await screenshot(board, 'evening-winners', { over: 'busy' });
    await press(panel, "Copy tonight's recap");
    await copied(
      panel,
      (text) => text === `Tonight's winners\nSigned poster: ${standing.reverse().join(', ')}`,
    );

    // What the host types is what is left to give, whatever has gone already.
    await press(panel, 'Prizes…');
    await panel.getByLabel('Left to give').fill('2');
    await press(panel, 'Save');
    await until(async () => (await server.get('/api/picker')).stock[0].remaining === 2);

    await press(panel, 'History');
    await press(panel, `Details: ${standing[0]}`);
    await press(panel, 'Void this win…');
    await press(panel, 'Void this win');
    await until(async () => (await board.locator('.winners-name').count()) === 2);
    await until(async () => (await panel.locator('.history-lines [data-state="void"]').count()) === 2);
    await screenshot(panel, 'evening-history');
  },
);

studioTest('a hall draws five tiers inside Present, and closes on all of its winners', async (studio) => {
  const { server } = studio;
  const first = ['Ana', 'Ben', 'Chloé', 'Dmitri', 'Eleni', 'Farid', 'Grace', 'Hiroshi', 'Inés', 'Jonas'];
  const last = ['Okafor', 'Lindqvist', 'Moreau', 'Tanaka', 'Kowalski', 'Reyes'];
  await server.post(
    '/api/picker/import?name=guests.txt',
    first.flatMap((name) => last.map((other) => `${name} ${other}`)).join('\n'),
  );
  const panel = await openPanel(studio);
  const tiers = [
    { name: 'Coffee voucher', emoji: '☕', quantity: 20 },
    { name: 'Book', emoji: '📚', quantity: 10, suspense: 1 },
    { name: 'Headphones', emoji: '🎵', quantity: 5, suspense: 1 },
    { name: 'Console', emoji: '🎮', quantity: 2, suspense: 1 },
    { name: 'Weekend for two', emoji: '🏆', suspense: 4 },
  ];
  await makePrizes(panel, tiers, 'evening-hall-prizes');
  await press(panel, 'Present');
  const hall = panel.locator('.present');
  async function next(prompt, count) {
    await hall.getByText(`Click or Space: ${prompt}`).waitFor();
    await panel.locator('#action:not([data-settling])').waitFor({ state: 'attached' });
    await panel.keyboard.press('Space');
    await until(async () => (await wins(server, 'state=owed')).length === count);
  }

  await hall.getByLabel('All at once').check();
  await next('Draw 20 winners: Coffee voucher', 20);
  await until(async () => (await hall.locator('[data-won]').count()) === 20);
  assert.equal((await server.get('/api/picker')).show.detail.spins.length, 1);
  await assertNothingClipped(panel);
  await screenshot(panel, 'evening-hall-vouchers');

  await hall.getByLabel('Prize', { exact: true }).selectOption('Headphones');
  await next('Draw 5 winners: Headphones', 25);
  await next('Draw 10 winners: Book', 35);
  await next('Draw 2 winners: Console', 37);

  const absent = (await wins(server))[1];
  await press(hall, 'Reroll');
  await panel.getByLabel('Who loses the prize').selectOption(`${absent.name} — Console`);
  await panel.getByLabel('The reason').press('Enter');
  await until(async () => (await wins(server, 'state=replaced'))[0]?.name === absent.name);
  await hall.locator('.present-foot > p').click();

  await next('Draw a winner: Weekend for two', 38);
  await settled(panel);
  await screenshot(panel, 'evening-hall-grand');
  await next('Show all winners', 38);
  const names = new Set();
  await hall.locator('.picker-closing').waitFor();
  await assertNothingClipped(panel);
  await screenshot(panel, 'evening-hall-closing');
  await until(async () => {
    for (const name of await hall.locator('.picker-closing-name').allTextContents()) names.add(name);
    return names.size === 38;
  });
  assert.deepEqual([...names].sort(), (await wins(server, 'state=owed')).map(({ name }) => name).sort());
});
