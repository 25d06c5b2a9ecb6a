import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { test } from 'node:test';
import { promisify } from 'node:util';
import { CHANNEL, chatTest } from './support/platforms.js';
import { assertAccessible, screenshot } from './support/screenshots.js';
import { ROOT } from './support/server.js';
import { BOT_PASSWORD, StreamerBot } from './support/streamerbot.js';
import { dialogClosed, press, pressAction, until } from './support/studio.js';

const connected = (card) => card.locator('.pill[data-status="connected"]').waitFor();

test("Streamer.bot's own client signs in to the stand-in, subscribes and runs an action", async (context) => {
  const bot = new StreamerBot();
  const port = await bot.start();
  context.after(() => bot.close());
  const script = join(ROOT, 'tests/it/stand_ins/official-client.js');
  const client = promisify(execFile)(process.execPath, [script, port, BOT_PASSWORD]);
  await until(() => bot.sayOnKick('7', 'Ada', 'hi'));
  await client;
  assert.deepEqual(bot.done, [{ name: 'Wave', args: { to: 'Ada' } }]);
  assert.deepEqual(bot.posted, [{ platform: 'kick', message: 'Hello, Ada' }]);
});

chatTest(
  'viewers from Kick, YouTube and a tip come through Streamer.bot to a claimed prize, announced everywhere',
  async (studio, { bot }) => {
    const { server } = studio;
    const settings = await studio.panel({ section: 'chat' });
    const card = settings.locator('[data-chat="streamerbot"]');
    await press(card, 'Connect');
    await card.getByText('Reading Twitch, YouTube, Kick. To post replies too').waitFor();
    await card.getByText('Password and address').click();
    await card.getByLabel('Password').fill(BOT_PASSWORD);
    await press(card, 'Connect');
    await card.getByText('Replies are posted there too.').waitFor();
    await connected(card);
    assert.ok(!(await settings.content()).includes(BOT_PASSWORD));
    await assertAccessible(settings);
    await screenshot(settings, 'bridge-connected', { fullPage: true });

    await server.post('/api/settings', { speed: 'instant' });
    await server.post('/api/audience/options', {
      claim: { seconds: 120 },
      earn: { tips: 5, currency: 'USD' },
    });
    const panel = await studio.panel({ game: 'picker' });
    const overlay = await studio.overlay('picker');
    await server.post('/api/picker/open');
    const voices = {
      Ada: (text) => bot.sayOnKick('7', 'Ada', text),
      Bo: (text) => bot.sayOnYouTube('UCbo', 'Bo', text),
      Cy: (text) => bot.sayOnKick('9', 'Cy', text),
    };
    voices.Ada('!join');
    voices.Bo('!join');
    voices.Cy('hello');
    bot.emit('Kofi.Donation', { from: 'cy', amount: 10, currency: 'USD' });
    const entrants = await until(async () => {
      const { entrants: all } = await server.get('/api/picker/entrants');
      return all.length === 3 && all;
    });
    assert.deepEqual(entrants.map(({ name, weight }) => `${name}×${weight}`).sort(), [
      'Ada×1',
      'Bo×1',
      'Cy×3',
    ]);
    for (const page of [panel, overlay]) {
      for (const platform of ['kick', 'youtube'])
        await page.locator(`[data-platform="${platform}"]`).first().waitFor();
    }
    await screenshot(panel, 'bridge-entrants', { fullPage: true });
    await screenshot(overlay, 'bridge-lobby');

    await pressAction(panel, 'Close');
    await pressAction(panel, 'Draw');
    const { name } = await until(async () => (await server.get('/api/audience')).winners[0]);
    const toldOn = (words) =>
      bot.posted.filter(({ message }) => message.includes(words)).map(({ platform }) => platform);
    await until(() => toldOn(`@${name} wins`).length === 3);
    await overlay.locator('.chat-strip', { hasText: new RegExp(`${name} \\((Kick|YouTube)\\)`) }).waitFor();
    await screenshot(overlay, 'bridge-winner');
    voices[name]('here!');
    await until(async () => (await server.get('/api/audience')).winners[0].status === 'claimed');
    await until(() => toldOn(`${name} has claimed`).length === 3);
    for (const words of [`@${name} wins`, `${name} has claimed`])
      assert.deepEqual(toldOn(words).sort(), ['kick', 'twitch', 'youtube']);
  },
);

chatTest('a redeem earns a turn with no sign-in', async (studio, platforms) => {
  const { server } = studio;
  await server.post('/api/chat/twitch', { channel: CHANNEL });
  await until(async () => (await server.get('/api/chat')).twitch.status === 'connected');
  const panel = await studio.panel({ game: 'ring' });
  await panel.getByText('Other ways').click();
  await press(panel, 'Use a reward that I already have');
  const dialog = panel.getByRole('dialog');
  await dialog.getByText('Require Viewer to Enter Text').waitFor();
  await dialog.getByText('can’t refund this reward').waitFor();
  const redeem = (id, name, text) => platforms.sayOnTwitch(id, name, text, 'custom-reward-id=spin-reward');
  redeem(1000, 'Host', 'testing');
  await dialog.getByText('Redeemed by Host: testing').waitFor();
  await assertAccessible(panel);
  await screenshot(panel, 'reward-existing');
  await press(dialog, 'Use it');
  await dialogClosed(panel);
  await panel.getByLabel('Its name, for the overlay').fill('Lucky dip');
  await panel.keyboard.press('Tab');
  await panel.getByText('Redeem “Lucky dip”').waitFor();

  redeem(7, 'Ada', 'good luck to me');
  await until(async () => (await server.get('/api/ring')).show?.for === 'Ada');
  await press(panel, 'Pause spins');
  await until(async () => (await server.get('/api/audience')).ring.paused);
  redeem(8, 'Bo', 'me too');
  await press(panel, 'Skip: Bo');
  await panel.getByText('Unplayed spins', { exact: true }).click();
  await panel.getByText('refund it on Twitch yourself').waitFor();
  await screenshot(panel, 'reward-unplayed', { fullPage: true });
});

chatTest('a new reward is named and priced before it is made on Twitch', async (studio, platforms) => {
  const { server } = studio;
  platforms.isConfirmed = true;
  platforms.rewards.push({ id: 'theirs', title: 'Hydrate', cost: 50 });
  await server.post('/api/chat/twitch/sign-in', { client_id: 'client0id' });
  await until(async () => (await server.get('/api/chat')).points.status === 'connected');
  const panel = await studio.panel({ game: 'ring', width: 360 });
  const dialog = panel.getByRole('dialog');
  await panel.getByText('Other ways').click();
  await press(panel, 'Create a new reward…');
  await dialog.getByLabel('Reward’s name').fill('Lucky ring');
  await dialog.getByLabel('Cost in points').fill('1200');
  await screenshot(panel, 'reward-new');
  assert.equal(platforms.rewards.length, 1);
  await press(dialog, 'Create it on Twitch');
  const { title, cost } = await until(() => platforms.rewards[1]);
  assert.deepEqual([title, cost], ['Lucky ring', 1200]);

  await press(panel, 'Use a reward that I already have');
  await press(dialog.locator('li', { hasText: 'Hydrate' }), 'Use it');
  await dialogClosed(panel);
  await panel.getByText('Your own reward earns a spin.').waitFor();
  const { ring } = (await server.get('/api/audience')).options;
  assert.deepEqual([ring.reward_id, ring.reward_label], ['theirs', 'Hydrate']);

  await panel.getByLabel('A tip, at least').fill('5');
  await panel.getByLabel('Currency of tips').fill('eur');
  await panel.keyboard.press('Tab');
  await until(async () => {
    const { tips, currency } = (await server.get('/api/audience')).options.ring;
    return tips === 5 && currency === 'EUR';
  });
  await screenshot(panel, 'reward-tips');
});
