// The blur that keeps a fast wheel within the flash limit. Pure, so that it can be tested.
// Slices of unlike brightness flash as they pass, so a veil evens them out for as long as they pass fast.

import { luminance, mix } from '../shared/palette.js';

/** @import { Colour } from '../shared/palette.js' */
/** @import { Span } from './geometry.js' */
/** @import { Turning } from './motion.js' */

/** A rise and fall of this much luminance is a flash. */
const FLASH = 0.1;
/** Two slices make one flash, and three flashes a second is the limit. The fade may add one. */
const SLICES_PER_SECOND_MAX = 4;
const STEP_MS = 20;
/** @type {Colour[]} */
const [DUSK, MIST] = [
  [16, 24, 60],
  [205, 208, 220],
];
const FADE_IN_MS = 120;
const FADE_OUT_MS = 700;

/** Saturated red flashes at any brightness. @param {Colour} colour */
function isDeepRed([red, green, blue]) {
  const [r, g, b] = [red, green, blue].map((level) => luminance([level, level, level]));
  return r >= 0.8 * (r + g + b) && r > 0;
}

/** The least opacity at which no two slices make a flash under a veil. @param {Colour[]} colours @param {Colour} veil */
function opacityFor(colours, veil) {
  for (let opacity = 0; opacity < 1; opacity += 0.02) {
    const seen = colours.map((slice) => mix(slice, veil, opacity));
    const levels = seen.map(luminance);
    if (Math.max(...levels) - Math.min(...levels) < FLASH && !seen.some(isDeepRed)) return opacity;
  }
  return 1;
}

/** The thinnest veil that will do. Dusk keeps strong colours rich, and mist suits pale ones. @param {Colour[]} colours */
export function veilFor(colours) {
  const [dusk, mist] = [DUSK, MIST].map((colour) => ({ colour, opacity: opacityFor(colours, colour) }));
  return mist.opacity < dusk.opacity ? mist : dusk;
}

/** The least angle in which too many slices lie. @param {Span[]} spans */
function crowdedTurns(spans) {
  const width = (/** @type {number} */ index) =>
    spans[index % spans.length].to - spans[index % spans.length].from;
  const run = (/** @type {number} */ first) =>
    Array.from({ length: SLICES_PER_SECOND_MAX }, (_, step) => width(first + step));
  return Math.min(...spans.map((_, first) => run(first).reduce((sum, turns) => sum + turns)));
}

/** The veil's keyframes, or null if none is needed. @param {Turning} turned @param {Span[]} spans @param {number} opacity @param {number} durationMs */
export function veilKeyframes(turned, spans, opacity, durationMs) {
  if (opacity === 0) return null;
  const travelled = [0];
  for (let atMs = STEP_MS; atMs <= durationMs; atMs += STEP_MS)
    travelled.push(travelled[travelled.length - 1] + Math.abs(turned(atMs) - turned(atMs - STEP_MS)));
  const crowded = crowdedTurns(spans);
  const second = 1000 / STEP_MS;
  const inLastSecond = travelled.map((turns, step) => turns - (travelled[step - second] ?? 0));
  const inNextSecond = travelled.map(
    (turns, step) => travelled[Math.min(step + second, travelled.length - 1)] - turns,
  );
  const lastFast = inNextSecond.findLastIndex((turns) => turns > crowded);
  if (lastFast < 0) return null;
  // The throw is sudden, so the veil comes ahead of it.
  const fromMs = Math.max(inLastSecond.findIndex((turns) => turns > crowded / 2) * STEP_MS - FADE_IN_MS, 0);
  const untilMs = Math.max(fromMs, lastFast * STEP_MS);
  const frames = [
    [0, 0],
    [Math.max(fromMs - FADE_IN_MS, 0), 0],
    [fromMs, opacity],
    [untilMs, opacity],
    [Math.min(untilMs + FADE_OUT_MS, durationMs), 0],
    [durationMs, 0],
  ];
  return frames.map(([atMs, level]) => ({ offset: atMs / durationMs, opacity: level }));
}
