// Where the running light is at each moment of a show. Pure: a function of the show and the time.

export const CELLS = 8;
/** The shortest stay on a cell. Three laps then take over a second, so no cell flashes more than three times in one. */
const STEP_MIN_MS = 43;
/** The brightness of the lit cell and of those that it has just left. */
const TAIL = [1, 0.34, 0.14];
/** How long a cell glows after the light has left, so that a slow light has no tail. */
const GLOW_MS = 130;

/** @typedef {{ cell: number, atMs: number }} Step */

/**
 * Each cell that the light comes to, from the one it starts on to the result.
 * @param {{ from: number, to: number, durationMs: number }} run @returns {Step[]}
 */
export function lightSteps({ from, to, durationMs }) {
  const isFull = durationMs >= 2000;
  const count = (isFull ? 4 : 1) * CELLS + ((to - from + CELLS) % CELLS);
  const restMs = durationMs * 0.1;
  // Time beyond the top speed goes to a short wind-up and a long slowing down.
  const drag = Array.from(
    { length: count },
    (_, step) => ((step + 1) / count) ** (isFull ? 11 : 4) + 0.3 * 0.45 ** step,
  );
  const spareMs = Math.max(0, durationMs - restMs - count * STEP_MIN_MS);
  const msPerDrag = spareMs / drag.reduce((sum, each) => sum + each);
  let atMs = 0;
  const steps = drag.map((each, step) => ({
    cell: (from + step + 1) % CELLS,
    atMs: (atMs += STEP_MIN_MS + each * msPerDrag),
  }));
  return [{ cell: from, atMs: 0 }, ...steps];
}

/** The brightness of each cell, from 0 to 1. @param {Step[]} steps @param {number} elapsedMs */
export function lightFrame(steps, elapsedMs) {
  const levels = Array(CELLS).fill(0);
  const head = steps.findLastIndex((step) => step.atMs <= elapsedMs);
  TAIL.forEach((level, behind) => {
    const [step, next] = [steps[head - behind], steps[head - behind + 1]];
    if (step && (behind === 0 || elapsedMs < next.atMs + GLOW_MS)) levels[step.cell] = level;
  });
  return levels;
}

/**
 * One cell's keyframes. They jump as lamps do, so the browser paints only when the light moves.
 * @param {Step[]} steps @param {number} cell @param {number} durationMs
 */
export function lightKeyframes(steps, cell, durationMs) {
  const moments = steps.flatMap(({ atMs }) => [atMs, atMs + GLOW_MS]).filter((atMs) => atMs < durationMs);
  return [...moments.sort((a, b) => a - b), durationMs]
    .map((atMs) => ({
      offset: atMs / durationMs,
      opacity: lightFrame(steps, atMs < durationMs ? atMs : Infinity)[cell],
      easing: 'step-end',
    }))
    .filter((frame, index, all) => frame.offset === 1 || frame.opacity !== all[index - 1]?.opacity);
}
