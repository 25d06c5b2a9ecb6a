import assert from 'node:assert/strict';
import { test } from 'node:test';
import { clockFace, nextTick } from '../../overlays/chat/countdown.js';
import { chatTest } from './support/platforms.js';
import { assertAccessible, assertNothingClipped, screenshot } from './support/screenshots.js';
import { copied, press, pressAction, until } from './support/studio.js';

const LONG_NAME = 'Константинопольская_Звезда';
const strip = (page, phase, hasText) =>
  page.locator(`.chat-strip[data-phase="${phase}"]`, { hasText }).waitFor();

async function enter(input, value) {
  await input.fill(value);
  await input.press('Tab');
}

test('a countdown shows each second once, and sleeps when it is paused or over', () => {
  const timer = { ends_at: 61_000, length_ms: 61_000 };
  assert.deepEqual(
    [0, 999, 1000, 60_999, 99_000].map((now) => clockFace(timer, now)),
    ['1:01', '1:01', '1:00', '0:01', '0:00'],
  );
  assert.deepEqual(
    [0, 999, 61_000].map((now) => nextTick(timer, now)),
    [1000, 1000, Infinity],
  );
  assert.deepEqual(
    [clockFace({ left_ms: 3_723_000 }, 5), nextTick({ left_ms: 9 }, 5)],
    ['1:02:03', Infinity],
  );
});

chatTest('a giveaway goes from !join on both platforms to a claimed prize', async (studio, platforms) => {
  const { server } = studio;
  await platforms.connect(server);
  const [overlay, panel] = [
    await studio.overlay('stage?mode=always', { width: 1280, height: 720 }),
    await studio.panel({ game: 'picker' }),
  ];
  const card = panel.locator('[data-audience="picker"]');
  await press(panel, 'Rules…');
  await card.getByText('Claiming a prize').click();
  await enter(card.getByLabel('Time for a winner to speak'), '300');
  await enter(card.getByLabel('Close entry after'), '10 min');
  await screenshot(panel, 'giveaway-rules');
  await press(panel.getByRole('dialog'), 'Done');
  await pressAction(panel, 'Open entry');
  await strip(overlay, 'open', 'Type !join in chat');
  await overlay.locator('.chat-face', { hasText: /^\d:/ }).waitFor();

  platforms.sayOnTwitch(7, 'Ada', '!join');
  platforms.sayOnTwitch(8, 'Nightbot', '!join');
  await overlay.locator('.picker-newest', { hasText: 'Ada' }).waitFor();
  await assertNothingClipped(overlay);
  await screenshot(overlay, 'giveaway-open', { over: 'busy' });
  platforms.sayOnYouTube('UCbo', '@Bo', '!JOIN please');
  await pressAction(panel, 'Close entry');
  await strip(overlay, 'closed', '2 ');

  await press(panel, 'List…');
  await panel.getByText('Why am I not in?').click();
  await panel.getByLabel('Viewer’s name').fill('night');
  await panel.getByText('Is on the ignore list.').waitFor();
  await panel.getByLabel('Viewer’s name').fill('ada');
  await panel.getByText('Is in, with 1 ticket.').waitFor();
  await screenshot(panel, 'giveaway-list');
  await press(panel.getByRole('dialog'), 'Done');

  await pressAction(panel, 'Draw');
  await strip(overlay, 'claim');
  const [{ name }] = (await server.get('/api/picker')).show.results;
  await strip(overlay, 'claim', name);
  await assertNothingClipped(overlay);
  await screenshot(overlay, 'giveaway-claim', { over: 'bright' });
  const winners = panel.locator('.picker-results');
  await press(winners, `Details: ${name}`);
  assert.equal(
    await panel.getByRole('link', { name: 'Open their profile' }).getAttribute('href'),
    name === 'Ada' ? 'https://www.twitch.tv/user7' : 'https://www.youtube.com/channel/UCbo',
  );
  await panel.keyboard.press('Escape');
  await press(panel.locator('.picker-entry'), 'Copy for chat');
  await copied(panel, (text) => text.includes(`@${name} wins`));
  await panel.locator('nav.games [data-game="ring"]').click();
  await panel.locator('[data-audience="ring"] .audience-said').waitFor({ state: 'attached' });
  assert.equal(
    await panel.locator('[data-audience="ring"] .audience-said').textContent(),
    '',
    'the ring offers no giveaway line to copy',
  );
  await panel.locator('nav.games [data-game="picker"]').click();

  platforms.sayOnTwitch(7, 'Ada', '<b>here!</b>');
  platforms.sayOnYouTube('UCbo', '@Bo', '<b>here!</b>');
  await server.post('/api/chat/check');
  await strip(overlay, 'claimed', name);
  await winners.getByText('<b>here!</b>').waitFor();
  await winners.locator('[data-status="claimed"]').waitFor();
  await assertAccessible(panel);
  await screenshot(panel, 'giveaway-panel', { fullPage: true });
});

chatTest(
  'an outage pauses the clock, and a silent winner is redrawn on a press, in Russian and in a dock',
  async (studio, platforms) => {
    const { server } = studio;
    await platforms.connect(server);
    await server.post('/api/settings', { language: 'ru', theme: 'velvet' });
    await server.post('/api/audience/options', {
      claim: { seconds: 1 },
      entry: { only: ['subscriber', 'vip'] },
      tickets: { tier1: 1, tier3: 3, vip: 2 },
    });
    await server.post('/api/picker/open', { keyword: '!участвую', seconds: 600 });
    const [overlay, panel] = [
      await studio.overlay('picker', { width: 720, height: 720 }),
      await studio.panel({ game: 'picker', width: 300, height: 700 }),
    ];
    for (const id of [7, 8]) platforms.sayOnTwitch(id, LONG_NAME + id, '!участвую', 'badges=vip/1');
    await panel.locator('[data-warning="paid"] .notice').waitFor();
    await until(async () => (await server.get('/api/picker')).entrants === 2);

    platforms.cutIrc();
    await overlay.locator('.chat-clock[data-pace="paused"]').waitFor();
    platforms.isIrcDown = false;
    await panel.locator('[data-audience="gap"]', { hasText: 'не было связи' }).waitFor();
    await assertAccessible(panel);
    await screenshot(panel, 'giveaway-gap-narrow', { fullPage: true });
    const timer = async () => (await server.get('/api/picker')).chat.entry.timer;
    const paused = await timer();
    await press(panel, 'Продолжить и добавить 30 с');
    await overlay.locator('.chat-clock[data-pace="calm"]').waitFor();
    assert.equal((await timer()).length_ms, paused.left_ms + 30_000);
    await assertNothingClipped(overlay);
    await screenshot(overlay, 'giveaway-open-ru', { over: 'dark' });

    await server.post('/api/picker/close');
    const [first] = (await server.post('/api/picker/draw', { speed: 'instant' })).results;
    await strip(overlay, 'silent', first.name);
    await until(async () => (await server.get('/api/wins?state=unclaimed')).total === 1);
    await pressAction(panel, 'Реролл');
    await until(async () => (await server.get('/api/picker')).winners[0].name !== first.name);
  },
);

chatTest('viewers queue for the ring, and the host pauses, skips and plays', async (studio, platforms) => {
  await platforms.connect(studio.server);
  const [overlay, panel] = [await studio.overlay('ring', { width: 720, height: 720 }), await studio.panel()];
  const card = panel.locator('[data-audience="ring"]');
  await card.getByLabel('A chat command earns a spin').check();
  await strip(overlay, 'open', 'Type !draw in chat');
  await card.getByText('Other ways to earn a spin').click();
  await enter(card.getByLabel('Bits, at least'), '100');
  await card.getByText('Paying counts here (Bits)').waitFor();
  await press(card, 'Pause spins');
  await strip(overlay, 'paused');

  platforms.sayOnTwitch(7, 'Ada', 'Cheer100', 'bits=100');
  for (const [id, name] of ['Bo', 'Cy', LONG_NAME].entries()) platforms.sayOnTwitch(id + 10, name, '!draw');
  await press(card, 'Skip: Ada');
  await card.getByText('Unplayed spins').click();
  await card.getByText('Bits · skipped').waitFor();
  await assertAccessible(panel);
  await screenshot(panel, 'turns-panel', { fullPage: true });
  await press(card, 'Resume spins');
  await strip(overlay, 'playing', /Bo.*Next: Cy/);
  await screenshot(overlay, 'turns-ring', { over: 'busy' });
  await strip(overlay, 'playing', new RegExp(`Now playing\\s*(Cy|${LONG_NAME})`));
});

chatTest('with no sign-in the overlay answers, in the host’s own words', async (studio, platforms) => {
  await platforms.connect(studio.server);
  const [overlay, panel] = [
    await studio.overlay('bingo', { width: 900, height: 900 }),
    await studio.panel({ game: 'bingo' }),
  ];
  const card = panel.locator('[data-audience="bingo"]');
  await card.getByLabel('Viewers get cards from chat').check();
  await card.getByText('Replies', { exact: true }).click();
  await press(card, 'Edit the wording');
  await enter(panel.getByLabel('A card is dealt'), '{name} plays {crad}');
  await panel.getByText('This reply has no {crad}').waitFor();
  await enter(panel.getByLabel('A card is dealt'), '{name} plays card {card}');
  await until(async () => (await studio.server.get('/api/audience')).options.templates.card);
  await assertAccessible(panel);
  await screenshot(panel, 'reply-templates');

  platforms.sayOnTwitch(7, 'Ada', '!play');
  await strip(overlay, 'open', 'Ada plays card 1');
  await assertNothingClipped(overlay);
  await screenshot(overlay, 'bingo-chat', { over: 'busy' });
  await strip(overlay, 'open', '!card shows your card');
});
