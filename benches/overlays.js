// What an overlay costs the browser during a show and when idle, beside lucky-canvas.
// Usage: node benches/overlays.js PEERS [GAME]. docs/performance.md has the method.

import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { browser, close, open, server, show } from './support/pages.js';

const RUNS = 5;
/** The celebration after a show is part of its cost. */
const CELEBRATION_MS = 2000;

const [peers, only] = process.argv.slice(2);
const isWanted = (/** @type {string} */ game) => !only || game === only;
const median = (/** @type {number[]} */ values) => values.sort((a, b) => a - b)[values.length >> 1];
const system = await browser.newBrowserCDPSession();

/** @typedef {Awaited<ReturnType<typeof open>>} Opened */

/** Main-thread time per 1/60 s, and the CPU of all the browser's processes. @param {Opened} opened @param {() => Promise<unknown>} action */
async function cost({ counters }, action) {
  const cpuById = async () =>
    new Map(
      (await system.send('SystemInfo.getProcessInfo')).processInfo.map(({ id, cpuTime }) => [id, cpuTime]),
    );
  const [before, cpuBefore, began] = [await counters(), await cpuById(), performance.now()];
  await action();
  const [after, cpuAfter, seconds] = [await counters(), await cpuById(), (performance.now() - began) / 1000];
  const cpu = [...cpuAfter].reduce((sum, [id, time]) => sum + time - (cpuBefore.get(id) ?? 0), 0);
  return {
    mainMs: ((after.TaskDuration - before.TaskDuration) * 1000) / (seconds * 60),
    cpuPercent: (cpu / seconds) * 100,
  };
}

/** The cost of a second show in a new page; the first warms it up. @param {string} url @param {(opened: Opened) => Promise<unknown>} play */
async function showCost(url, play) {
  const opened = await open(url);
  await sleep(1000);
  await play(opened);
  await sleep(CELEBRATION_MS);
  const figures = await cost(opened, () => play(opened));
  await opened.page.close();
  return figures;
}

/** @param {string} measure @param {number[]} ours @param {number[]} theirs @param {number} target */
function report(measure, ours, theirs, target) {
  const ratio = median(ours) / median(theirs);
  const figures = `${median(ours).toFixed(2)} against ${median(theirs).toFixed(2)}`;
  console.log(
    `${measure.padEnd(42)} ${figures}  ${ratio.toFixed(2)}×  target ${target}× ${ratio <= target ? 'met' : 'MISSED'}`,
  );
}

/** @param {string} game @param {string} kind @param {number} cpuTarget */
async function compare(game, kind, cpuTarget) {
  const peer = `${pathToFileURL(join(peers, 'overlay', 'lucky-canvas.html'))}?kind=${kind}`;
  const [ours, theirs, whole] = [[], [], []];
  for (let run = 0; run < RUNS; run++) {
    ours.push(await showCost(`${server.url}/overlay/${game}`, () => show(game, 'show')));
    theirs.push(await showCost(peer, ({ page }) => page.evaluate('spin()')));
    whole.push(
      await showCost(`${server.url}/overlay/${game}`, () =>
        show(game, 'show').then(() => sleep(CELEBRATION_MS)),
      ),
    );
  }
  const [mainMs, cpuPercent] = [
    (/** @type {any} */ run) => run.mainMs,
    (/** @type {any} */ run) => run.cpuPercent,
  ];
  report(`${game}: main thread, ms a frame`, ours.map(mainMs), theirs.map(mainMs), 0.1);
  report(`${game}: browser CPU, % of a core`, ours.map(cpuPercent), theirs.map(cpuPercent), cpuTarget);
  console.log(
    `  with its celebration: ${median(whole.map(mainMs)).toFixed(2)} ms a frame, ${median(whole.map(cpuPercent)).toFixed(1)}%`,
  );
}

/** What 200 slices cost beside 24, in turns. */
async function compareSlices() {
  const [few, many] = [[], []];
  for (let run = 0; run < RUNS; run++)
    for (const [count, runs] of /** @type {[number, any[]][]} */ ([
      [24, few],
      [200, many],
    ])) {
      await useWheel(count);
      runs.push(await showCost(`${server.url}/overlay/wheel`, () => show('wheel', 'show')));
    }
  const of = (/** @type {any[]} */ runs, /** @type {string} */ key) => runs.map((run) => run[key]);
  report('wheel of 200: main thread, against 24', of(many, 'mainMs'), of(few, 'mainMs'), 1.5);
  report('wheel of 200: browser CPU, against 24', of(many, 'cpuPercent'), of(few, 'cpuPercent'), 1.5);
}

/** Equal slices and a spin of 5 s, as the peer has. @param {number} count */
function useWheel(count) {
  const slices = Array.from({ length: count }, (_, index) => `"Prize ${index}"`);
  return server.play('wheel', `of-${count}`, `game = "wheel"\nspin_seconds = 5\nslices = [${slices.join()}]`);
}

/** @param {Opened['page']} page @param {number} durationMs */
async function framesIn(page, durationMs) {
  await browser.startTracing(page, { categories: ['disabled-by-default-devtools.timeline.frame'] });
  await sleep(durationMs);
  const { traceEvents } = JSON.parse(String(await browser.stopTracing()));
  return traceEvents.filter((/** @type {any} */ { name }) => name === 'DrawFrame').length;
}

/** Counts the frames that the stage draws while it shows only a timer. */
async function timerFrames() {
  const slice = '{ name = "Whisper", do = [{ timer = 600 }] }';
  await server.play('wheel', 'timed', `game = "wheel"\nslices = [${slice}, ${slice}]`);
  const { page } = await open(`${server.url}/overlay/stage?mode=auto`);
  await show('wheel', 'fast');
  await sleep(12_000);
  console.log(`a running timer: ${await framesIn(page, 10_000)} frames in 10 seconds`);
  await page.close();
}

/** Counts the frames that a page draws in five idle seconds after a show. @param {string} game */
async function idleFrames(game) {
  const { page } = await open(`${server.url}/overlay/${game}`);
  await show(game, 'fast');
  await sleep(10_000);
  console.log(`${game}: ${await framesIn(page, 5000)} frames in 5 idle seconds`);
  await page.close();
}

try {
  if (isWanted('ring')) await compare('ring', 'grid', 0.5);
  if (isWanted('reels')) await compare('reels', 'slot', 1);
  if (isWanted('wheel')) {
    await useWheel(24);
    await compare('wheel', 'wheel', 0.6);
    await compareSlices();
  }
  for (const game of ['ring', 'reels', 'bingo', 'wheel'].filter(isWanted)) await idleFrames(game);
  if (isWanted('wheel')) await timerFrames();
} finally {
  await close();
}
