// A whole first stream from an empty data folder, by the steps of the guide and with the panel alone.

import assert from 'node:assert/strict';
import { CHANNEL, chatTest } from './support/platforms.js';
import { screenshot, settled } from './support/screenshots.js';
import { copied, dialogClosed, press, pressAction, until } from './support/studio.js';

const VIEWERS = ['Ada', 'Bo', 'Cy'];
const REDEEM = 'badges=;custom-reward-id=11111111-2222-3333-4444-555555555555';

const open = (panel, name) => panel.getByRole('navigation').getByText(name, { exact: true }).click();
const isAway = (stage) => stage.waitForSelector('body[data-presence="away"]', { state: 'attached' });

async function look(name, panel, stage) {
  await screenshot(panel, `first-stream-${name}-panel`);
  await screenshot(stage, `first-stream-${name}`, { over: 'busy' });
}

async function getOnAir(studio, panel) {
  await panel.getByRole('button', { name: 'Run a chat giveaway' }).click();
  // The ring's page has the same button, and stays in sight for a moment.
  await panel.getByRole('button', { name: 'Set up chat' }).waitFor();
  await panel.getByRole('button', { name: 'Copy link' }).locator('visible=true').click();
  await copied(panel, (link) => link === `${studio.server.url}/overlay/stage`);
  const stage = await studio.overlay('stage');
  await press(panel, 'Set up chat');
  const twitch = panel.locator('.card', { has: panel.getByLabel("Your channel's name or link") });
  await twitch.getByLabel("Your channel's name or link").fill(CHANNEL);
  await press(twitch, 'Connect');
  await twitch.getByText('Connected', { exact: true }).waitFor();
  await open(panel, 'Play');
  return stage;
}

async function giveAKey(panel, stage, say) {
  await press(panel, 'Prizes…');
  await panel.getByRole('dialog').getByLabel('Name').fill('Game key');
  await panel.getByText('Add keys or codes').click();
  await panel.getByLabel('Keys, one to a line').fill('AAAA-1111');
  await press(panel, 'Save');
  await pressAction(panel, 'Open entry');
  await panel.getByText('Entry is open.').waitFor();
  for (const name of VIEWERS) say(name, '!join');
  await stage.locator('.gd-card', { hasText: '3 entrants' }).waitFor();
  await look('entry', panel, stage);
  await pressAction(panel, 'Close entry');
  await pressAction(panel, 'Draw a winner');
  await panel.getByRole('button', { name: 'Copy key' }).click();
  await copied(panel, (key) => key === 'AAAA-1111');
  await panel.getByLabel(/^Delivered/).check();
  await look('winner', panel, stage);
  await press(panel, 'Done');
}

async function putAWheelOnARedeem(panel, stage, say) {
  await open(panel, 'Wheel');
  await press(panel, 'New wheel…');
  await panel.getByLabel('Slices, one to a line').fill('🎤 Sing a song\nPistol only');
  await press(panel, 'Make the wheel');
  await dialogClosed(panel);
  await open(panel, 'Play');
  await press(panel, 'Let viewers spin it…');
  await press(panel, 'Use a reward that I already have');
  say('Ada', 'testing', REDEEM);
  await press(panel, 'Use it');
  await panel.getByText('Your own reward earns a spin.').locator('visible=true').waitFor();
  await look('reward', panel, stage);
  await panel.keyboard.press('Escape');
  say('Bo', 'spin it', REDEEM);
  await stage.getByText('Bo wins').waitFor();
  await stage.getByText('Redeem with channel points').first().waitFor();
  await settled(stage);
  await look('wheel', panel, stage);
}

async function callBingo(panel, stage, say) {
  await open(panel, 'Bingo');
  await panel.getByLabel('Viewers get cards from chat').check();
  await press(panel, 'Put on air');
  await stage.getByText('!play').first().waitFor();
  for (const name of VIEWERS) say(name, '!play');
  await panel.getByText('3 cards in play').first().waitFor();
  await pressAction(panel, 'Draw ball');
  await stage.waitForSelector('[data-called]', { state: 'attached' });
  await look('bingo', panel, stage);
  await press(panel, 'End round');
  await press(panel.getByRole('dialog'), 'End round');
  await panel.getByRole('button', { name: 'Copy for chat' }).last().waitFor();
  await panel.keyboard.press('Escape');
}

async function saved(panel, button) {
  const [file] = await Promise.all([panel.waitForEvent('download'), button.click()]);
  return file.suggestedFilename();
}

chatTest('a first stream goes as the guide says', async (studio, platforms) => {
  const panel = await studio.page(`/panel#token=${studio.server.token}`, { width: 1440, height: 900 });
  const say = (name, text, tags) => platforms.sayOnTwitch(VIEWERS.indexOf(name) + 1, name, text, tags);
  const stage = await getOnAir(studio, panel);
  await giveAKey(panel, stage, say);
  await putAWheelOnARedeem(panel, stage, say);
  await callBingo(panel, stage, say);
  await isAway(stage);

  await open(panel, 'History');
  await press(panel, "Copy tonight's recap");
  await copied(panel, (recap) => recap.includes('Game key') && recap.includes('Bo'));
  await look('history', panel, stage);
  assert.match(await saved(panel, panel.getByRole('button', { name: 'Save proof' }).last()), /\.html$/);
  await open(panel, 'Data');
  assert.match(await saved(panel, panel.getByRole('button', { name: 'Save a backup' })), /\.glassdrum$/);
  await press(panel, 'Quit');
  await press(panel.getByRole('dialog'), 'Quit');
  await until(() => studio.server.process.exitCode === 0);
});
