// Results that do things: choosing actions in the editor, timers on air, and OBS switched and switched back.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Obs } from './support/obs.js';
import { chatTest } from './support/platforms.js';
import { assertAccessible, assertNothingClipped, screenshot, settled } from './support/screenshots.js';
import { dialogClosed, press, studioTest, until } from './support/studio.js';

const FULL_HD = { width: 1920, height: 1080 };

/** A wheel on which every spin has this result. */
function wheelOf(name, actions) {
  const slice = `{ name = ${JSON.stringify(name)}, do = [${actions}] }`;
  return `game = "wheel"\nkind = "task"\nspin_seconds = 2\nslices = [${slice}, ${slice}]`;
}

let wheels = 0;
async function spinAtOnce(server, name, actions, person) {
  await server.play('wheel', `sure-${++wheels}`, wheelOf(name, actions));
  await server.post('/api/wheel/draw', { speed: 'instant', for: person });
}

chatTest(
  'a redeem spins the wheel, starts a timer and holds a filter on across a kill',
  async (studio, platforms, context) => {
    const { server } = studio;
    const obs = await Obs.start(context);
    await server.post('/api/obs/connect', { address: obs.address });
    const actions = '{ timer = 600 }, { obs_filter = "Mirror", source = "Camera", seconds = 12 }';
    await server.play('wheel', 'punishments', wheelOf('Mirrored camera', actions));
    const reward = { id: 'reward-1', title: 'Spin the wheel', cost: 500 };
    platforms.rewards.push(reward);
    await platforms.signIn(server);
    await server.post('/api/audience/options', { wheels: { punishments: { reward_id: reward.id } } });
    const stage = await studio.overlay('stage');
    // Noted in the page, since a slow test could look only after the spin.
    await stage.evaluate(() => {
      window.seen = [];
      new MutationObserver(() => {
        const now = `${document.body.dataset.status} ${document.querySelectorAll('[data-timer]').length}`;
        if (window.seen.at(-1) !== now) window.seen.push(now);
      }).observe(document.body, { subtree: true, childList: true, attributes: true });
    });

    platforms.redeem('7', 'Ada', reward);
    await stage.waitForSelector('[data-timer]');
    assert.match(await stage.innerText('[data-timer]'), /Mirrored camera\s+Ada\s+(10:00|9:\d\d)/i);
    assert.ok(
      (await stage.evaluate(() => window.seen)).includes('showing 0'),
      'the spin comes before the timer',
    );
    await until(async () => (await server.get('/api/actions')).actions.length === 0);
    const { timers } = await server.get('/api/timers');

    await server.kill();
    assert.equal(obs.mirrored[0], true);
    await server.start();
    await until(() => obs.mirrored.at(-1) === false);
    assert.equal(obs.mirrored.filter(Boolean).length, 1);
    assert.deepEqual((await server.get('/api/timers')).timers, timers);

    const panel = await studio.panel({ game: 'wheel' });
    const row = panel.locator('.actions-running [data-timer]');
    await press(row, 'Pause');
    await stage.waitForSelector('[data-timer][data-pace="paused"]');
    await press(row, 'Cancel');
    await stage.waitForSelector('[data-timer]', { state: 'detached' });
  },
);

studioTest(
  'actions are chosen from what OBS has, tried, and saved in the preset',
  async (studio, context) => {
    const obs = await Obs.start(context);
    const panel = await studio.panel({ game: 'ring', section: 'preset' });
    await press(panel.locator('.cell-row').first(), 'Add an action');
    const dialog = panel.getByRole('dialog').first();
    await dialog.getByLabel('Add an action').selectOption('obs_filter');
    await press(dialog, 'Connect to OBS');
    const connecting = panel.getByRole('dialog', { name: 'Connect to OBS' });
    await connecting.getByLabel('Address').fill(obs.address);
    await press(connecting, 'Connect');
    await dialog.getByLabel('Filter', { exact: true }).selectOption({ label: 'Camera: Mirror' });
    await dialog.getByLabel('Minutes').fill('10');
    await press(dialog, 'Try');
    await dialog.getByText('Look at OBS').waitFor();
    assert.equal(obs.mirrored[0], true);

    await dialog.getByLabel('Add an action').selectOption('timer');
    await dialog.getByLabel('Add an action').selectOption('webhook');
    await dialog.getByText('No webhook has been saved yet').waitFor();
    await assertAccessible(panel);
    await screenshot(panel, 'actions-dialog');
    await panel.setViewportSize({ width: 300, height: 700 });
    await screenshot(panel, 'actions-dialog-narrow');
    await press(dialog, 'Done');
    await screenshot(panel, 'actions-editor-narrow');
    await panel.setViewportSize({ width: 1280, height: 800 });
    await panel.getByRole('button', { name: '2 actions' }).waitFor();
    await screenshot(panel, 'actions-editor');
    await press(panel, 'Save');
    const saved = 'do = [{ obs_filter = "Mirror", seconds = 600, source = "Camera" }, { timer = 60 }]';
    await until(() =>
      readFileSync(join(studio.server.data, 'presets', 'party.toml'), 'utf8').includes(saved),
    );
  },
);

studioTest('the editor of every game offers actions', async (studio) => {
  for (const game of ['ring', 'bingo', 'reels', 'wheel']) {
    const panel = await studio.panel({ game, section: 'preset' });
    if (game === 'reels') await press(panel, 'Add a prize');
    await panel.locator('.actions-field').first().waitFor({ state: 'attached' });
    await screenshot(panel, `actions-editor-${game}`, { fullPage: true });
  }
});

studioTest('a prize of the picker gets its actions in the prize editor', async (studio) => {
  const { server } = studio;
  await server.post('/api/picker/add', { name: 'Ada' });
  await server.post('/api/picker/configure', { prizes: [{ name: 'VIP seat', quantity: 1 }] });
  const panel = await studio.panel({ game: 'picker', section: 'preset' });
  await panel
    .getByRole('button', { name: /prizes/i })
    .first()
    .click();
  const prizes = panel.getByRole('dialog', { name: 'Prizes' });
  await press(prizes, 'Add an action');
  const dialog = panel.getByRole('dialog', { name: 'VIP seat' });
  await dialog.getByLabel('Add an action').selectOption('timer');
  await press(dialog, 'Done');
  await screenshot(panel, 'actions-prizes');
  await press(prizes, 'Save');
  await prizes.waitFor({ state: 'detached' });
  await server.post('/api/picker/draw', { speed: 'instant' });
  const [timer] = (await server.get('/api/timers')).timers;
  assert.deepEqual([timer.name, timer.for, timer.length_ms], ['VIP seat', 'Ada', 60_000]);
});

studioTest('the panel says what failed, and never shows an address', async (studio) => {
  await spinAtOnce(studio.server, 'Pistol only', '{ timer = 90 }, { webhook = "discord" }', 'Ada');
  const panel = await studio.panel({ game: 'wheel', section: 'actions' });
  await panel.getByText('No webhook is saved as “discord”').waitFor();
  assert.match(await panel.innerText('#alarm'), /1 action of a result has not run/);
  await press(panel, 'Add a webhook');
  const address = `${studio.server.url}/SECRET`;
  await panel.getByLabel('Address').fill(address);
  await press(panel.getByRole('dialog'), 'Save');
  await dialogClosed(panel);
  await press(panel, 'Run it now');
  await panel.getByText('refused it (status 404)').waitFor();
  assert.doesNotMatch(await panel.content(), /SECRET/);
  await assertAccessible(panel);
  await screenshot(panel, 'actions-section', { fullPage: true });
  await panel.setViewportSize({ width: 300, height: 700 });
  await screenshot(panel, 'actions-section-narrow', { fullPage: true });
  await press(panel, 'Dismiss');
  await until(async () => (await panel.innerText('#alarm')) === '');
});

studioTest('timers stack and fit in every theme, and are drawn once a second', async (studio) => {
  const { server } = studio;
  const long = 'Play the whole next match with the mouse inverted and the minimap covered up';
  await spinAtOnce(server, long, '{ timer = 4000 }', 'Константин_Константинопольский_1987');
  await spinAtOnce(server, 'Pistol only 🔫', '{ timer = 300 }', '<b>Ada</b>');
  await spinAtOnce(server, 'No jumping', '{ timer = 500 }');
  await spinAtOnce(server, 'Whisper', '{ timer = 9000 }', 'Bo');
  await server.post('/api/timers/3/pause');
  const stage = await studio.overlay('stage', FULL_HD);
  await stage.getByText('+1', { exact: true }).waitFor();
  const page = await studio.page('/overlay/timers', { width: 700, height: 800 });
  await page.waitForSelector('[data-timer="4"]');
  for (const [theme, over] of [
    ['neon', 'busy'],
    ['velvet', 'bright'],
    ['bright', 'dark'],
    ['broadcast', 'busy'],
  ]) {
    await server.post('/api/settings', { theme });
    await page.waitForSelector(`html[data-theme="${theme}"]`);
    await assertNothingClipped(page);
    await screenshot(page, `timers-${theme}`, { over });
  }
  await screenshot(stage, 'timers-stage', { over: 'busy' });

  await settled(page);
  const { ticks, draws, animations } = await page.evaluate(async () => {
    const clock = document.querySelector('[data-timer="2"] .gd-timer-clock');
    const faces = new Set([clock.textContent]);
    let count = 0;
    await new Promise((resolve) => {
      new MutationObserver(() => {
        count++;
        if (faces.add(clock.textContent).size > 4) resolve();
      }).observe(document.body, { subtree: true, childList: true, attributes: true });
    });
    return { ticks: faces.size - 1, draws: count, animations: document.getAnimations().length };
  });
  assert.ok(draws <= ticks + 1 && animations === 0, `${draws} draws for ${ticks} ticks`);

  await server.post('/api/settings', { hidden: true });
  for (const shown of [page, stage]) await shown.waitForSelector('[data-timer]', { state: 'detached' });
});
