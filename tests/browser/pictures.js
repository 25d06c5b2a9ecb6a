// Remakes the manual's pictures from the real program. Run `cargo build`, then `npm run pictures`.

import { join } from 'node:path';
import { launch } from './support/chromium.js';
import { fillGames } from './support/full-games.js';
import { settled } from './support/screenshots.js';
import { ROOT } from './support/server.js';
import { Studio, until } from './support/studio.js';

/** Hills at dusk, standing in for a game behind the overlay. */
const SCENERY = `radial-gradient(60% 34% at 12% 104%, #12233f 99%, transparent), radial-gradient(70% 40% at 92% 108%, #182c52 99%, transparent),
  radial-gradient(50% 36% at 48% 100%, #3b3f7d 99%, transparent), linear-gradient(#27346f, #9a5a9c 55%, #ffb36b 85%)`;
/** How far into its celebration a result is caught. */
const CELEBRATING_MS = 520;

const browser = await launch();
const studio = await Studio.open(browser);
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
    window.setTimeout = () => 0;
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

try {
  for (const [name, section, ready, height] of [
    ['panel', 'play', '.gd-sheet', 900],
    ['overlays', 'overlays', '.source', 800],
  ]) {
    const panel = await studio.panel({ section, width: 1100, height });
    await panel.waitForSelector(ready);
    await settled(panel);
    await save(panel, name);
    await panel.close();
  }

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
  await browser.close();
}
