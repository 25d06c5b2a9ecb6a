// Screenshots over stand-in footage, for people to look at, and checks of what a page shows.

import assert from 'node:assert/strict';
import { createRequire } from 'node:module';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './server.js';

export const FOOTAGE = {
  bright: '#fff',
  dark: '#000',
  busy: `radial-gradient(circle at 20% 30%, #fff 0 4%, transparent 12%), radial-gradient(circle at 85% 75%, #ff5a1f 0 8%, transparent 22%),
    repeating-linear-gradient(35deg, #0006 0 14px, transparent 14px 47px), repeating-conic-gradient(at 60% 40%, #3fa34d 0 9deg, #f4e06d 0 14deg, #2a6fdb 0 25deg, #b5473a 0 31deg)`,
};

/** Waits for fonts, pictures and every animation that has an end. */
export async function settled(page) {
  // A scene is laid out, and its entrance started, only at the next frame.
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))));
  await page.waitForFunction(
    () =>
      [...document.querySelectorAll('link[rel=stylesheet]')].every((link) => link.sheet) &&
      document.fonts.status === 'loaded' &&
      [...document.images].every((image) => image.complete) &&
      document
        .getAnimations()
        .every(
          (each) => each.playState !== 'running' || each.effect.getComputedTiming().endTime === Infinity,
        ),
  );
}

/** Saves `tests/screenshots/NAME.png`, an overlay over the named footage. It does not wait: see `settled`. */
export async function screenshot(page, name, { over, ...options } = {}) {
  if (over)
    await page.evaluate(
      (background) => (document.documentElement.style.background = background),
      FOOTAGE[over],
    );
  await page.screenshot({ path: join(ROOT, 'tests', 'screenshots', `${name}.png`), ...options });
}

/** Fails if a fitted text spills from its box, or a scene from the page, or if there is no such text to measure. */
export async function assertNothingClipped(page) {
  await settled(page);
  const { measured, clipped } = await page.evaluate(() => {
    const spills = (box) =>
      box.firstChild.offsetHeight > box.clientHeight + 1 || box.firstChild.scrollWidth > box.clientWidth + 1;
    const outside = (scene) => {
      const { left, top, right, bottom } = scene.getBoundingClientRect();
      return left < -1 || top < -1 || right > innerWidth + 1 || bottom > innerHeight + 1;
    };
    const texts = [...document.querySelectorAll('.gd-fit')].filter((box) => box.clientWidth > 0);
    const scenes = [...document.querySelectorAll('#screen .gd-scene')];
    const found = [...texts.filter(spills), ...scenes.filter(outside)];
    return {
      measured: texts.filter((box) => box.textContent).length,
      clipped: found.map((element) => `${element.className}: ${element.textContent}`),
    };
  });
  assert.ok(measured > 0, 'the page shows no text to measure');
  assert.deepEqual(clipped, []);
}

/** Fails on a WCAG 2.2 AA violation that axe-core finds, or on sideways scrolling. */
export async function assertAccessible(page) {
  await settled(page);
  await page.evaluate(readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8'));
  const runOnly = ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'];
  // On a scrolled page some control is always half under the top bar, which axe takes for a small target.
  const scrolled = await page.evaluate(() => scrollY);
  await page.evaluate(() => scrollTo(0, 0));
  const { violations } = await page.evaluate((options) => window.axe.run(options), { runOnly });
  await page.evaluate((top) => scrollTo(0, top), scrolled);
  assert.deepEqual(
    violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`)),
    [],
  );
  assert.equal(
    await page.evaluate(() => document.documentElement.scrollWidth - document.documentElement.clientWidth),
    0,
    'the page scrolls sideways',
  );
}

/** The most flashes in any one second, of a brightness from 0 to 1 given as a function of time. */
export function flashesPerSecond(brightness, durationMs) {
  const rises = [];
  let [extreme, isRising] = [brightness(-1), false];
  for (let atMs = 0; atMs <= durationMs; atMs++) {
    const level = brightness(atMs);
    if (isRising ? level > extreme : level < extreme) extreme = level;
    else if (Math.abs(level - extreme) >= 0.1) {
      [extreme, isRising] = [level, !isRising];
      if (isRising) rises.push(atMs);
    }
  }
  return Math.max(
    0,
    ...rises.map((start) => rises.filter((atMs) => atMs >= start && atMs < start + 1000).length),
  );
}
