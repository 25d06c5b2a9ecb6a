// Remakes the manual's pictures from the real program. Run `cargo build`, then `npm run pictures`.
// The moving one needs ffmpeg.

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { launch } from './support/chromium.js';
import { film } from './support/film.js';
import { fillGames } from './support/full-games.js';
import { CHANNEL, Platforms } from './support/platforms.js';
import { settled } from './support/screenshots.js';
import { ROOT } from './support/server.js';
import { Studio, until } from './support/studio.js';

/** Hills at dusk, standing in for a game behind the overlay. */
const SCENERY = `radial-gradient(60% 34% at 12% 104%, #12233f 99%, transparent), radial-gradient(70% 40% at 92% 108%, #182c52 99%, transparent),
  radial-gradient(50% 36% at 48% 100%, #3b3f7d 99%, transparent), linear-gradient(#27346f, #9a5a9c 55%, #ffb36b 85%)`;
const VIEWERS = ['pixel_otter', 'MoonlitMoth', 'tinlantern', 'CaptainWaffles', 'quiet_comet', 'FernAndFable'];
/** How far into its celebration a result is caught. */
const CELEBRATING_MS = 520;

const browser = await launch();
const platforms = new Platforms();
const studio = await Studio.open(browser, await platforms.start());
const { server } = studio;
const save = (page, name) =>
  page.screenshot({ path: join(ROOT, 'docs', 'pictures', `${name}.jpg`), quality: 76 });

async function overlay(name, theme, size) {
  await server.post('/api/settings', { theme });
  const page = await studio.overlay(name, size);
  await settled(page);
  return page;
}

/** Draws until a prize comes out, and holds the page in mid-celebration. */
async function celebrate(page) {
  await page.evaluate((atMs) => {
    const { animate } = Element.prototype;
    const { setTimeout: later } = window;
    window.setTimeout = (action, delayMs) => (delayMs ? 0 : later(action));
    Element.prototype.animate = function (...given) {
      const animation = animate.apply(this, given);
      queueMicrotask(() => (animation.pause(), (animation.currentTime = atMs)));
      return animation;
    };
  }, CELEBRATING_MS);
  const { seq } = await until(async () => {
    await server.post('/api/ring/restart');
    const answer = await server.post('/api/ring/draw', { speed: 'instant', for: 'pixel_otter' });
    return answer.results[0].kind === 'prize' && answer;
  });
  await page.getByText(`No. ${seq}`).waitFor();
  await settled(page);
}

/** Puts several overlays side by side. @param {[string, string, number?][]} shots Overlay, theme and width. */
async function strip(name, shots) {
  let images = '';
  for (const [overlayName, theme, width = 500] of shots) {
    const page = await overlay(overlayName, theme, { width: 2 * width, height: 1000 });
    images += `<img height="500" src="data:image/png;base64,${(await page.screenshot({ omitBackground: true })).toString('base64')}">`;
    await page.close();
  }
  const sheet = await browser.newPage({
    viewport: { width: shots.reduce((sum, [, , width = 500]) => sum + width, 0), height: 500 },
  });
  await sheet.setContent(`<body style="display:flex;margin:0;height:500px;background:${SCENERY}">${images}`);
  await save(sheet, name);
}

/** Saves the panel once `ready` is in it. */
async function panelPicture(name, ready, where) {
  const panel = await studio.panel({ width: 1100, height: 800, ...where });
  await panel.waitForSelector(ready);
  await settled(panel);
  await save(panel, name);
  await panel.close();
}

/** A giveaway from chat with one winner, the chat that it came from, and its proof. */
async function giveawayPictures() {
  await server.post('/api/chat/twitch', { channel: CHANNEL });
  await until(async () => (await server.get('/api/chat')).twitch.status === 'connected');
  const prizes = [{ name: 'Game key', emoji: '🔑', keys: ['AAAA', 'BBBB', 'CCCC'] }];
  await server.post('/api/picker/configure', { prizes });
  await server.post('/api/picker/open');
  VIEWERS.forEach((name, index) => platforms.sayOnTwitch(index + 1, name, '!join'));
  await until(async () => (await server.get('/api/picker')).entrants === VIEWERS.length);
  await server.post('/api/picker/close');
  await server.post('/api/picker/draw', { speed: 'instant' });
  await panelPicture('giveaway', '.winner', { game: 'picker', width: 1440, height: 900 });
  await panelPicture('chat', 'text=Latest messages', { section: 'chat' });

  const { round } = await server.get('/api/picker');
  const path = join(server.data, 'proof.html');
  writeFileSync(path, await (await server.request(`/api/rounds/${round}/proof`)).text());
  const proof = await browser.newPage({ viewport: { width: 1100, height: 700 } });
  await proof.goto(pathToFileURL(path).href);
  await proof.getByText(VIEWERS[0]).first().waitFor({ state: 'attached' });
  await save(proof, 'proof');
  await server.post('/api/picker/clear');
  await server.post('/api/picker/configure', { prizes: [] });
}

/** Films spins of the wheel until one wins a prize. */
async function movingPicture() {
  await server.post('/api/settings', { on_air: 'wheel' });
  const page = await overlay('wheel?odds=on', 'neon', { width: 720, height: 405 });
  await page.evaluate((background) => (document.documentElement.style.background = background), SCENERY);
  await until(async () => {
    let slice;
    await film(page, join(ROOT, 'docs', 'pictures', 'draw.webp'), async () => {
      await sleep(300);
      [{ slice }] = (await server.post('/api/wheel/draw', { speed: 'show', for: VIEWERS[0] })).results;
      await page.waitForSelector('body[data-status="showing"]');
      await page.waitForSelector('[data-won]', { state: 'attached' });
      await sleep(3000);
    });
    const { slices } = await server.get('/api/wheel');
    await server.post('/api/wheel/restart');
    return slices[slice].kind !== 'blank';
  });
  await page.close();
}

try {
  await panelPicture('panel', '.gd-sheet', { height: 900 });
  await server.post('/api/settings', { guided: true });
  await panelPicture('overlays', '.source', { section: 'overlays' });
  await panelPicture('wheel-setup', '[data-path="slices.0.name"]', { game: 'wheel', section: 'preset' });
  await giveawayPictures();
  await movingPicture();

  await strip(
    'themes',
    ['neon', 'velvet', 'bright', 'broadcast'].map((theme) => ['ring', theme]),
  );
  await strip(
    'wheel',
    ['neon', 'velvet', 'bright', 'broadcast'].map((theme) => ['wheel', theme]),
  );
  await fillGames(server, 'en');
  await until(async () => {
    await server.post('/api/reels/restart');
    const [{ coins, cost }] = (await server.post('/api/reels/draw', { speed: 'instant' })).results;
    return coins > 2 * cost && coins < 5 * cost;
  });
  await strip('games', [
    ['picker', 'bright', 460],
    ['bingo', 'neon', 800],
    ['reels', 'velvet', 560],
  ]);

  await server.post('/api/ring/load', { preset: 'party', confirm: true });
  const stage = await overlay('ring?odds=on', 'neon', { width: 1440, height: 810 });
  await stage.evaluate((background) => (document.documentElement.style.background = background), SCENERY);
  await celebrate(stage);
  await save(stage, 'hero');
} finally {
  await studio.close();
  platforms.close();
  await browser.close();
}
