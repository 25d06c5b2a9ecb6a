import assert from 'node:assert/strict';
import { once } from 'node:events';
import { connect } from 'node:net';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { assertAccessible, screenshot } from './support/screenshots.js';
import { pressAction, studioTest, until } from './support/studio.js';

const clipboard = (page) => page.evaluate(() => navigator.clipboard.readText());

/** Presses a button, and gives what it copied. */
async function copied(page, name) {
  await page.bringToFront();
  const before = await clipboard(page);
  await page.getByRole('button', { name }).click();
  return until(async () => (await clipboard(page)) !== before && clipboard(page));
}

studioTest('the first start asks what to do, leads to that on air, and is not seen again', async (studio) => {
  const panel = await studio.panel();
  const steps = (which = '') => panel.locator(`.guide li${which}:visible`).count();
  const ticks = (count) => until(async () => (await steps('[data-done]')) === count);
  assert.equal(await panel.textContent('.on-air'), 'Off air');
  await screenshot(panel, 'guide');

  await panel.getByRole('button', { name: 'Run a chat giveaway' }).click();
  await panel.getByRole('button', { name: 'Set up chat' }).waitFor();
  await panel.getByRole('button', { name: 'Spin the reels' }).click();
  await until(async () => (await steps()) === 2);
  const stage = await studio.page(new URL(await copied(panel, 'Copy link: Stage')).pathname);
  await stage.waitForSelector('body[data-game="reels"]', { state: 'attached' });
  await ticks(1);
  await panel.locator('.on-air', { hasText: 'On air' }).waitFor();
  await pressAction(panel, 'Spin');
  await ticks(2);
  await panel.getByRole('button', { name: 'Done' }).click();
  await until(async () => (await steps()) === 0);

  assert.equal(await (await studio.panel()).locator('.guide').count(), 0);
});

studioTest('a dragged link carries its name and size, and the dock link signs in', async (studio) => {
  const panel = await studio.panel({ section: 'overlays' });
  const href = await panel.locator('[data-source="ring"] a').getAttribute('href');
  assert.equal(
    href,
    `${studio.server.url}/overlay/ring?layer-name=glassdrum%3A%20Prize%20ring&layer-width=1080&layer-height=1080`,
  );
  await screenshot(panel, 'sources');

  const link = await copied(panel, 'Copy the dock link');
  await panel.evaluate(() => localStorage.clear());
  const dock = await studio.page(link.replace(studio.server.url, ''), { width: 300, height: 600 });
  await dock.waitForSelector('#action');
  await dock.reload();
  await dock.waitForSelector('#action');
  assert.ok(!dock.url().includes(studio.server.token));
});

studioTest('Add to OBS says what to do when OBS is not there', async (studio) => {
  const panel = await studio.panel({ section: 'overlays' });
  await panel.getByRole('button', { name: 'Add to OBS: Stage', exact: true }).click();
  // Nothing listens on a connection's own port.
  const held = connect(new URL(studio.server.url).port, '127.0.0.1')
    .on('error', () => {})
    .pause()
    .unref();
  await once(held, 'connect');
  const closed = `127.0.0.1:${held.localPort}`;
  await panel.getByLabel('Address').fill(closed);
  await panel.getByRole('button', { name: 'Connect' }).click();
  await panel.getByText(`OBS does not answer at ${closed}`).waitFor();
  await assertAccessible(panel);
  await screenshot(panel, 'obs');
});

studioTest('a copied trigger draws, and a reset token keeps this panel signed in', async (studio) => {
  const panel = await studio.panel({ section: 'remote' });
  const link = await copied(panel, 'Copy link: Next ball');
  assert.equal((await fetch(link)).status, 200);
  assert.ok((await studio.server.get('/api/bingo')).show);
  assert.doesNotMatch(await panel.content(), /[0-9a-f]{64}/);
  await assertAccessible(panel);
  await screenshot(panel, 'remotes');

  // The reset closes the panel's socket, and the big button takes no press until a new one is open.
  let hasReconnected = false;
  panel.on('websocket', (socket) => socket.once('framereceived', () => (hasReconnected = true)));
  await panel.getByRole('button', { name: 'Reset: Panel key' }).click();
  await panel.getByRole('dialog').getByRole('button', { name: 'Reset' }).click();
  await panel.getByText('The key has been reset.').waitFor();
  await assert.rejects(studio.server.get('/api/ring'), /401/);
  await until(() => hasReconnected);
  await pressAction(panel, 'Draw');
  await panel.getByText('1 draw').waitFor();
});

studioTest('the panel saves a backup, restores it and quits', async (studio) => {
  const panel = await studio.panel({ section: 'data' });
  const [download] = await Promise.all([
    panel.waitForEvent('download'),
    panel.getByRole('button', { name: 'Save a backup' }).click(),
  ]);
  await studio.server.post('/api/ring/draw', { speed: 'instant' });
  writeFileSync(join(studio.server.data, 'presets', 'party.toml'), 'spoilt');

  const [chooser] = await Promise.all([
    panel.waitForEvent('filechooser'),
    panel.getByRole('button', { name: 'Restore…' }).click(),
  ]);
  await chooser.setFiles(await download.path());
  await panel.getByRole('dialog').getByRole('button', { name: 'Restore' }).click();
  await panel.getByText('The backup has been restored.').waitFor();
  assert.equal((await studio.server.get('/api/ring')).draws, 0);
  assert.equal(
    (await studio.server.get('/api/presets')).presets.find(({ id }) => id === 'party').error,
    null,
  );

  await panel.getByRole('button', { name: 'Quit' }).click();
  await panel.getByRole('dialog').getByRole('button', { name: 'Quit' }).click();
  await until(() => studio.server.process.exitCode === 0);
});
