// How the wheel and its pointer move in a spin. Pure, so that it can be tested.

import { sliceAt, underPointer, wrap } from './geometry.js';

/** @import { Span } from './geometry.js' */
/** @typedef {(elapsedMs: number) => number} Turning How far the disc has turned clockwise, in turns. */
/** @typedef {{ atMs: number, slice: number }} Crossing When a slice comes under the pointer. */

const WIND_UP_MS = 650;
const WIND_UP_TURNS = 0.03;
const THROW_MS = 450;
const TURNS_PER_SECOND = 0.45;
/** The larger, the longer the wheel creeps at the end. */
const SLOWING = 2.7;
const CROSSING_STEP_MS = 4;
const FLICK_DEGREES = 24;
const FLICK_MS = 260;

const clamp = (/** @type {number} */ share) => Math.min(Math.max(share, 0), 1);
const smooth = (/** @type {number} */ share) => clamp(share) ** 2 * (3 - 2 * clamp(share));

/**
 * A pull back, a throw and a long slowing. Its shape is the same whatever was drawn. Where the disc
 * stood before matters only during the throw, so a page that was not there is in step right after it.
 * @param {{ from: number, to: number, durationMs: number }} spin Both places are under the pointer.
 * @returns {Turning}
 */
export function turning({ from, to, durationMs }) {
  const windUpMs = Math.min(WIND_UP_MS, durationMs * 0.12);
  const throwMs = Math.min(THROW_MS, durationMs * 0.1);
  const runMs = durationMs - windUpMs;
  const turns = Math.max(1, Math.round((durationMs / 1000) * TURNS_PER_SECOND)) + wrap(-to);
  return (elapsedMs) => {
    const thrownMs = Math.min(Math.max(elapsedMs - windUpMs, 0), runMs);
    const drivenMs = thrownMs < throwMs ? thrownMs ** 2 / (2 * throwMs) : thrownMs - throwMs / 2;
    const progress = 1 - (1 - drivenMs / (runMs - throwMs / 2)) ** SLOWING;
    const start = -from - WIND_UP_TURNS * smooth(elapsedMs / windUpMs);
    return start * (1 - smooth(thrownMs / (2 * throwMs))) + turns * progress;
  };
}

/** @param {Turning} turned @param {Span[]} spans @param {number} durationMs @returns {Crossing[]} */
export function crossings(turned, spans, durationMs) {
  const at = (/** @type {number} */ atMs) => sliceAt(spans, underPointer(turned(atMs)));
  const found = [];
  for (let atMs = 0, last = at(0); atMs < durationMs + CROSSING_STEP_MS; atMs += CROSSING_STEP_MS) {
    const slice = at(atMs);
    if (slice !== last) found.push({ atMs: Math.min(atMs, durationMs), slice });
    last = slice;
  }
  return found;
}

/** Crossings at least `gapMs` apart. It counts from the end, where each one matters. @param {Crossing[]} all @param {number} gapMs */
export function thinned(all, gapMs) {
  /** @type {Crossing[]} */
  const kept = [];
  for (const crossing of [...all].reverse())
    if (kept.length === 0 || kept[kept.length - 1].atMs - crossing.atMs >= gapMs) kept.push(crossing);
  return kept.reverse();
}

/** The pointer is knocked aside by each peg and springs back. @param {Crossing[]} ticks @param {Turning} turned @param {number} durationMs */
export function flickKeyframes(ticks, turned, durationMs) {
  const frames = [{ atMs: 0, degrees: 0 }];
  ticks.forEach(({ atMs }, index) => {
    const way = Math.sign(turned(atMs) - turned(atMs - CROSSING_STEP_MS));
    const freeMs = Math.min((ticks[index + 1]?.atMs ?? durationMs) - atMs, FLICK_MS);
    const pushedMs = Math.min(atMs - frames[frames.length - 1].atMs, FLICK_MS);
    frames.push(
      { atMs: atMs - pushedMs, degrees: frames[frames.length - 1].degrees },
      { atMs, degrees: -way * FLICK_DEGREES },
      { atMs: atMs + freeMs * 0.4, degrees: freeMs < FLICK_MS / 2 ? -way * 6 : way * 7 },
    );
    if (freeMs >= FLICK_MS / 2) frames.push({ atMs: atMs + freeMs * 0.7, degrees: 0 });
  });
  frames.push({ atMs: durationMs, degrees: 0 });
  return frames.map(({ atMs, degrees }) => ({
    offset: Math.round(atMs) / durationMs,
    transform: `rotate(${degrees}deg)`,
  }));
}
