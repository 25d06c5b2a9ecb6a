import assert from 'node:assert/strict';
import { API_KEY, chatTest } from './support/platforms.js';
import { assertAccessible, screenshot } from './support/screenshots.js';
import { copied, press, until } from './support/studio.js';

const hasStatus = (card, status) => card.locator(`.pill[data-status="${status}"]`).waitFor();

chatTest(
  'a streamer connects both chats, is asked for the delay, and sees messages arrive',
  async (studio, platforms) => {
    const panel = await studio.panel({ section: 'chat' });
    const [twitch, youtube] = ['twitch', 'youtube'].map((name) => panel.locator(`[data-chat="${name}"]`));
    await assertAccessible(panel);
    await screenshot(panel, 'chat-first-start', { fullPage: true });
    assert.equal(await panel.getByText('How late do viewers').isVisible(), false);

    await twitch.getByLabel("Your channel's name").fill('twitch.tv/Host');
    await panel.keyboard.press('Enter');
    await hasStatus(twitch, 'connected');
    await panel.getByText('How late do viewers').waitFor();
    await panel.getByLabel('Seconds', { exact: true }).fill('6');
    await panel.keyboard.press('Enter');
    await panel.getByText('How late do viewers').waitFor({ state: 'hidden' });

    await youtube.getByLabel("Your channel's @handle").fill('https://www.youtube.com/@host');
    await youtube.getByLabel('API key').fill('mistyped');
    await press(youtube, 'Connect');
    await youtube.getByText('YouTube refused the API key').waitFor();
    await youtube.getByLabel('API key').fill(API_KEY);
    await press(youtube, 'Connect');
    await hasStatus(youtube, 'connected');
    await until(async () => (await youtube.getByLabel('API key').inputValue()) === '');

    await press(panel, 'Test the connection');
    await youtube.getByText(/about (?!3 )\d+ of 10,000 used/).waitFor();
    platforms.sayOnTwitch(7, 'Ada', '<img src=x onerror=alert(1)> hi');
    platforms.sayOnTwitch(8, 'PebbleJay', 'Cheer250 good luck', 'bits=250');
    platforms.sayOnYouTube('UCbo', '@Bo', '!join');
    await studio.server.post('/api/chat/check');
    for (const text of ['<img src=x onerror=alert(1)> hi', 'cheered 250 Bits', 'Bo !join'])
      await panel.locator('.chat-messages li', { hasText: text }).waitFor();
    assert.ok(!(await panel.content()).includes(API_KEY));
    await panel.evaluate(() => scrollTo(0, 0));
    await screenshot(panel, 'chat-connected', { fullPage: true });

    await press(youtube, 'Forget the key');
    await press(panel.getByRole('dialog'), 'Forget the key');
    await hasStatus(youtube, 'off');
    assert.equal((await studio.server.get('/api/chat')).has_youtube_key, false);
  },
);

chatTest('signing in shows the code, and then replies are posted', async (studio, platforms) => {
  const panel = await studio.panel({ section: 'chat' });
  const account = panel.locator('[data-chat="account"]');
  await account.getByText('How to get a client ID').click();
  await screenshot(account, 'chat-client-id');
  await account.getByLabel('Client ID').fill('client0id');
  await press(account, 'Sign in');
  await account.getByText('WXYZABCD').waitFor();
  assert.match(
    await account.getByRole('link', { name: 'Open Twitch' }).getAttribute('href'),
    /activate\?device-code=WXYZABCD$/,
  );
  await screenshot(account, 'chat-code');
  platforms.isConfirmed = true;
  await account.getByText('Signed in as host.').waitFor();

  await panel.getByLabel('Try a message').fill('!so hello');
  await panel.keyboard.press('Enter');
  await press(panel.locator('[data-sent]'), 'Copy');
  await copied(panel, (text) => text === platforms.posted[0]);
  assert.equal(platforms.posted.length, 1);
  await press(account, 'Sign out');
  await hasStatus(account, 'off');
});

chatTest(
  'a release with its own client id signs in with one press',
  async (studio, platforms) => {
    platforms.isConfirmed = true;
    const account = (await studio.panel({ section: 'chat' })).locator('[data-chat="account"]');
    await press(account, 'Sign in with Twitch');
    await account.getByText('Signed in as host.').waitFor();
  },
  { GLASSDRUM_TWITCH_CLIENT_ID: 'client0id' },
);

chatTest(
  'in a narrow dock in Russian, an outage is flagged and a rehearsal is marked',
  async (studio, platforms) => {
    await studio.server.post('/api/settings', { language: 'ru' });
    await platforms.connect(studio.server);
    const panel = await studio.panel({ width: 300, height: 600 });
    platforms.sayOnTwitch(7, 'Очень_длинное_имя_зрителя_которое_не_помещается', 'всем привет');
    await studio.server.post('/api/chat/say', {
      text: 'Побеждает Очень_длинное_имя_зрителя_которое_не_помещается!',
    });
    await until(async () => (await studio.server.get('/api/chat')).received === 1);
    platforms.cutIrc();
    await panel.locator('#chat-alarm').click();
    await panel.getByText('Сообщения не приходят с').waitFor();

    await press(panel, 'Начать репетицию');
    await press(panel, 'Отправить от 25 зрителей');
    await panel.getByText('Получено 26 сообщений').waitFor();
    const { viewer, rehearsal } = (await studio.server.get('/api/chat')).messages.at(-1);
    assert.deepEqual([viewer.name, rehearsal], ['Тестовый зритель 25', true]);
    await assertAccessible(panel);
    await panel.evaluate(() => scrollTo(0, 0));
    await screenshot(panel, 'chat-narrow-ru', { fullPage: true });

    platforms.isIrcDown = false;
    await panel.locator('#chat-alarm').waitFor({ state: 'hidden' });
  },
);
