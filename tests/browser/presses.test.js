// A double click is one press.

import assert from 'node:assert/strict';
import { studioTest, until } from './support/studio.js';

/** Two clicks on one spot. The first has been answered, and the page redrawn, before the second. */
function doubleClick(target, isAnswered) {
  return target.evaluate(async (element, answered) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    const click = () => document.elementFromPoint(x + width / 2, y + height / 2).click();
    const now = performance.now();
    // However slow this computer is, the page sees no time pass between the clicks.
    performance.now = () => now;
    click();
    while (!document.querySelector(answered)) await new Promise((resolve) => setTimeout(resolve));
    click();
  }, isAnswered);
}

studioTest('at Instant speed a double click on the big button draws once', async (studio) => {
  await studio.server.post('/api/settings', { speed: 'instant' });
  const panel = await studio.panel();
  await panel.locator('#action[aria-disabled="false"]:not([data-settling])').waitFor();
  await panel.clock.install();
  await panel.clock.pauseAt(Date.now() + 60_000);
  await panel.locator('#action').click();
  await panel.locator('ol.log li').waitFor();
  await panel.locator('#action').click();
  await panel.clock.resume();
  await panel.locator('#action:not([data-settling])').waitFor();
  assert.equal((await studio.server.get('/api/ring')).draws, 1);
});

studioTest('a double click on Skip drops one viewer', async (studio) => {
  const { server } = studio;
  await server.post('/api/audience/options', { ring: { command: true } });
  await server.post('/api/audience/pause', { game: 'ring', paused: true });
  for (const name of ['Ada', 'Bo', 'Cy'])
    await server.post('/api/chat/message', { platform: 'kick', user_id: name, name, text: '!draw' });
  const panel = await studio.panel();
  const skip = panel.getByRole('button', { name: 'Skip: Ada' });
  await skip.scrollIntoViewIfNeeded();
  const skips = [];
  panel.on('request', (request) => request.url().endsWith('/skip') && skips.push(request));
  await doubleClick(skip, '.audience-queue li:nth-child(2):last-child');
  await panel.getByRole('button', { name: 'Resume spins' }).click();
  await until(async () => (await server.get('/api/ring')).show);
  assert.equal(skips.length, 1);
  assert.equal((await server.get('/api/ring')).show.for, 'Bo');
});

studioTest('a double click on "Award the stage" awards it once', async (studio) => {
  const { server } = studio;
  await server.post('/api/bingo/cards', { count: 1 });
  while (!(await server.get('/api/bingo/cards/1')).wins)
    await server.post('/api/bingo/draw', { speed: 'instant' });
  const panel = await studio.panel({ game: 'bingo' });
  await panel.locator('input[name="card"]').fill('1');
  const awards = [];
  panel.on('request', (request) => request.url().endsWith('/award') && awards.push(request));
  const award = panel.getByRole('button', { name: 'Award the stage' });
  await award.evaluate((button) => {
    button.click();
    button.click();
  });
  await award.waitFor({ state: 'hidden' });
  assert.equal(awards.length, 1);
});
