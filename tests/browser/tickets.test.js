// Tickets for giving, twins, repeated draws and a rehearsal, as the host sets them up.

import assert from 'node:assert/strict';
import { press, studioTest, until } from './support/studio.js';

const from = (server, name, fields) =>
  server.post('/api/chat/message', { platform: 'kick', user_id: name, name, ...fields });

async function enter(input, text) {
  await input.fill(text);
  await input.blur();
}

studioTest('a length of time is read as people say it', async (studio) => {
  const panel = await studio.panel();
  const texts = [
    '',
    '90',
    '1:30',
    '10 min',
    '1h30',
    '2 Minutes, 5 s',
    '1,5 hours',
    'soon',
    '5 months',
    '1 2',
    '-5',
  ];
  const read = await panel.evaluate(async (all) => {
    const { parseDuration, unitWords } = await import('/assets/panel/shared/duration.js');
    return all.map((text) => parseDuration(text, 1, unitWords()) ?? null);
  }, texts);
  assert.deepEqual(read, [0, 90, 90, 600, 5400, 125, 5400, null, null, null, null]);
});

studioTest('tips add up to tickets, a twin is joined, and the draw repeats', async (studio) => {
  const { server } = studio;
  await server.post('/api/picker/add', { name: 'Ada' });
  const panel = await studio.panel({ game: 'picker', width: 1440, height: 900 });
  const overlay = await studio.overlay('picker');
  await press(panel, 'Rules…');
  await panel.getByRole('heading', { name: 'Entry from chat' }).click();
  await panel.getByText('Tickets for Bits, gifts and tips').click();
  await enter(panel.getByLabel('Tips or Super Chats for one ticket'), '2.5');
  await panel.getByText('Repeat the draw').click();
  await enter(panel.getByLabel('Draw a winner every'), '20');
  await until(async () => (await panel.getByLabel('Draw a winner every').inputValue()) === '20 min');
  await panel.keyboard.press('Escape');
  await press(panel, 'Open entry');
  await overlay.getByText('Type !join').first().waitFor();
  await overlay.getByText('+1 per $2.50 tipped').first().waitFor();
  await overlay.getByText('Next draw').first().waitFor();

  await from(server, 'Ada', { kind: 'tip', amount: 5, currency: 'USD' });
  await from(server, 'Bo', { kind: 'tip', amount: 7.5, currency: 'EUR' });
  await panel.getByText('Given in another currency (1)').click();
  await panel.getByText('7.5 EUR').waitFor();
  await press(panel, 'Same person');
  await press(panel, 'Stop repeating');
  await until(async () => (await server.get('/api/picker')).chat.repeat === null);
  const { entrants } = await server.get('/api/picker/entrants');
  assert.deepEqual(
    entrants.map(({ name, weight }) => `${name} ${weight}`),
    ['Ada 3', 'Bo 1'],
  );
});

studioTest('a rehearsal is marked on the panel and on air, and its winner is in no list', async (studio) => {
  const { server } = studio;
  const panel = await studio.panel({ game: 'picker' });
  const overlay = await studio.overlay('stage');
  await press(panel, 'More…');
  await press(panel, 'Start a rehearsal');
  await overlay.locator('.gd-rehearsal').waitFor();
  await server.post('/api/picker/open', {});
  await press(panel, 'Send');
  await until(async () => (await server.get('/api/picker')).entrants === 1);
  await server.post('/api/picker/draw', { speed: 'instant' });
  const headers = { Authorization: `Bearer ${server.token}` };
  const listed = await (await fetch(`${server.url}/api/winners.csv`, { headers })).text();
  assert.doesNotMatch(listed, /Test viewer/);
  assert.equal((await server.get('/api/wins')).total, 1);

  await press(panel, 'End the rehearsal');
  await overlay.locator('.gd-rehearsal').waitFor({ state: 'detached' });
  assert.equal((await server.get('/api/wins')).total, 0);
  assert.equal((await server.get('/api/picker')).entrants, 0);
});
