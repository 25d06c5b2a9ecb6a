// The roulette's motion, as pure functions. A spin passes the same number of names for any size of list.

/** The curve 1 − (1 − t)², exactly. The last name comes in late, so the result is open until the end. */
export const ROLL_EASING = 'cubic-bezier(0.3333, 0.6667, 0.6667, 1)';
/** The rows that can be seen above and below the middle one. */
export const MARGIN_ROWS = 2;
/** Above this many names a second, they are dimmed so that they don't flicker. */
const LEGIBLE_PER_S = 3;
const MS_PER_NAME = 190;
/** A long spin turns more slowly, and passes no more names than this. */
const STEPS_MAX = 100;

/** @param {number} durationMs */
export const stepCount = (durationMs) =>
  Math.min(Math.max(4, Math.round(durationMs / MS_PER_NAME)), STEPS_MAX);

/** When each name crosses into the middle. @param {number} durationMs */
export function stepTimes(durationMs) {
  const steps = stepCount(durationMs);
  return Array.from({ length: steps }, (_, step) => durationMs * (1 - Math.sqrt(1 - (step + 0.5) / steps)));
}

/** The share of a spin after which its names are slow enough to read. @param {number} durationMs */
export function legibleFrom(durationMs) {
  const firstSpeedPerS = (2 * stepCount(durationMs) * 1000) / durationMs;
  return Math.max(0, 1 - LEGIBLE_PER_S / firstSpeedPerS);
}

/**
 * The names of one spin, top to bottom. They go round in one order, as on a real wheel, so the result's
 * neighbours are whoever happens to stand beside it.
 * @param {{ reel: string[], result: string, steps: number }} spin `reel` may hold the result, cut short or whole.
 */
export function rollNames({ reel, result, steps }) {
  const isResult = (/** @type {string} */ name) =>
    name === result || (name.endsWith('…') && result.startsWith(name.slice(0, -1)));
  const wheel = [...reel];
  let stop = wheel.findIndex(isResult);
  if (stop < 0) stop = result.length % (wheel.length + 1);
  wheel.splice(stop, reel.some(isResult) ? 1 : 0, result);
  const first = stop - steps - MARGIN_ROWS;
  const length = steps + 2 * MARGIN_ROWS + 1;
  return Array.from(
    { length },
    (_, row) => wheel[(((first + row) % wheel.length) + wheel.length) % wheel.length],
  );
}
