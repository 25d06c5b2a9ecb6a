// How a reel moves, in symbols travelled. Invariant: timing depends on the show's length and the reel's
// place alone, never on what is about to land, so a near miss can't be staged.

const PULL_BACK = 0.1;
const OVERSHOOT = 0.16;
const SYMBOLS_PER_S = 16;

const TIMES = {
  show: { pullMs: 160, speedUpMs: 200, slowDownMs: 320, settleMs: 200, gapMs: 450 },
  fast: { pullMs: 60, speedUpMs: 80, slowDownMs: 140, settleMs: 120, gapMs: 100 },
};

/** @param {number} value @param {number} length */
const wrap = (value, length) => ((value % length) + length) % length;

/** @param {number} share */
const smooth = (share) => share * share * (3 - 2 * share);

/** `count` entries of a strip from `stop` on. @template T @param {T[]} strip @param {number} stop @param {number} count */
export const stretch = (strip, stop, count) =>
  Array.from({ length: count }, (_, row) => strip[wrap(stop + row, strip.length)]);

/**
 * One reel's run. Symbols fall, so the strip is read backwards.
 * @param {{ strip: number[], rows: number, from: number, to: number, reelsAfter: number, speed: Speed, durationMs: number }} spin
 */
export function planReel({ strip, rows, from, to, reelsAfter, speed, durationMs }) {
  const { pullMs, speedUpMs, slowDownMs, settleMs, gapMs } = TIMES[speed === 'show' ? 'show' : 'fast'];
  const restsMs = durationMs - reelsAfter * gapMs;
  const landsMs = restsMs - settleMs;
  const runMs = landsMs - pullMs;
  const distance = distanceFor(
    from - to,
    strip.length,
    Math.max(rows + 2, Math.round((runMs * SYMBOLS_PER_S) / 1000)),
  );
  const topSpeed = (PULL_BACK + distance + OVERSHOOT) / (runMs - (speedUpMs + slowDownMs) / 2);

  /** @param {number} elapsedMs */
  function travelled(elapsedMs) {
    const [sinceMs, untilMs] = [elapsedMs - pullMs, landsMs - elapsedMs];
    if (sinceMs < 0) return -PULL_BACK * smooth(Math.max(elapsedMs, 0) / pullMs);
    if (untilMs < 0) return distance + OVERSHOOT * (1 - smooth(Math.min(-untilMs / settleMs, 1)));
    if (untilMs < slowDownMs) return distance + OVERSHOOT - (topSpeed * untilMs ** 2) / (2 * slowDownMs);
    return (
      topSpeed * (sinceMs < speedUpMs ? sinceMs ** 2 / (2 * speedUpMs) : sinceMs - speedUpMs / 2) - PULL_BACK
    );
  }

  // Top to bottom: one symbol for the overshoot, the final window, the run, the first window, one for the pull.
  const count = distance + rows + 2;
  const half = Math.floor(count / 2);
  const symbols = [
    ...stretch(strip, to - 1, half),
    ...stretch(strip, from - distance - 1 + half, count - half),
  ];
  // All else only ever passes at speed, and would flicker if it were sharp.
  const tape = symbols.map((symbol, place) => ({
    symbol,
    blurred: Math.min(place, count - 1 - place) > rows,
  }));
  return { tape, distance, landsMs, restsMs, travelled };
}

/**
 * The true distance between two stops, with whole turns added to come near `ideal`. Where that would be far
 * too fast, the reel skips a part of its strip in mid-blur.
 * @param {number} apart @param {number} length @param {number} ideal
 */
function distanceFor(apart, length, ideal) {
  const least = Math.ceil(ideal * 0.7);
  const whole = least + wrap(apart - least, length);
  return whole <= 2 * ideal ? whole : ideal;
}
