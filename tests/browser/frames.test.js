// The pure functions behind the pages. These need no browser.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { CELLS, lightFrame, lightKeyframes, lightSteps } from '../../overlays/ring/light.js';
import { CHASE_MS, chaseKeyframes } from '../../overlays/shared/chase.js';
import { HEAP, tumbling } from '../../overlays/bingo/tumble.js';
import { planReel } from '../../overlays/reels/motion.js';
import { flashesPerSecond } from './support/screenshots.js';

const cells = [...Array(CELLS).keys()];
const RUNS = [3300, 900].flatMap((durationMs) =>
  cells.flatMap((from) => cells.map((to) => ({ from, to, durationMs }))),
);

/** The opacity that stepped keyframes give. */
const opacityAt = (keyframes, progress) =>
  keyframes.findLast(({ offset }) => offset <= progress)?.opacity ?? 0;

test('the flash counter counts', () => {
  const blinking = (periodMs, depth) => (ms) => (ms % periodMs >= periodMs / 2 ? depth : 0);
  assert.deepEqual(
    [blinking(500, 1), blinking(250, 0.2), blinking(250, 0.05)].map((brightness) =>
      flashesPerSecond(brightness, 3000),
    ),
    [2, 4, 0],
  );
});

test('the light runs clockwise, slows, and rests on the result alone', () => {
  for (const run of RUNS) {
    const steps = lightSteps(run);
    assert.deepEqual(
      steps.map(({ cell }) => cell),
      steps.map((_, index) => (run.from + index) % CELLS),
    );
    assert.equal(Math.floor((steps.length - 1) / CELLS), run.durationMs === 3300 ? 4 : 1);
    const waits = steps.slice(-4).map(({ atMs }, index) => atMs - steps.at(index - 5).atMs);
    assert.deepEqual(
      waits,
      [...waits].sort((a, b) => a - b),
    );
    assert.deepEqual(
      cells.map((cell) => opacityAt(lightKeyframes(steps, cell, run.durationMs), 1)),
      cells.map((cell) => Number(cell === run.to)),
    );
  }
});

test('no cell flashes more than three times a second, even in shows back to back', () => {
  for (const run of RUNS.filter(({ from }) => from === 0)) {
    const shows = [0, 1, 2].map((index) =>
      lightSteps({ ...run, from: (index * run.to) % CELLS, to: ((index + 1) * run.to) % CELLS }),
    );
    for (const cell of cells) {
      const brightness = (ms) =>
        lightFrame(shows[Math.floor(ms / run.durationMs)] ?? [], ms % run.durationMs)[cell];
      const flashes = flashesPerSecond(brightness, 3 * run.durationMs);
      assert.ok(flashes >= 1 && flashes <= 3, `${flashes} flashes in cell ${cell} of ${JSON.stringify(run)}`);
    }
  }
});

test("each set of the cabinet's lamps flashes at most twice a second", () => {
  const flashes = [0, 1].map((set) =>
    flashesPerSecond((ms) => opacityAt(chaseKeyframes(set), (ms % CHASE_MS) / CHASE_MS), 3000),
  );
  assert.ok(
    flashes.every((count) => count >= 1 && count <= 2),
    String(flashes),
  );
});

test("no spot in bingo's drum is crossed by balls more than three times a second", () => {
  const counts = [];
  for (const durationMs of [700, 2400]) {
    const frames = Array.from({ length: durationMs / 10 + 1 }, (_, step) =>
      HEAP.map((_, index) => tumbling(index, step * 10, durationMs)),
    );
    for (let spot = 0; spot < 121; spot++) {
      const [x, y] = [(spot % 11) / 2 - 2.5, Math.floor(spot / 11) / 2 - 2.5];
      // The gaps in the heap are too small to count as dark.
      const covered = frames.map((balls) =>
        Number(balls.some(([left, top]) => Math.hypot(left - x, top - y) < 0.65)),
      );
      counts.push(flashesPerSecond((ms) => covered[Math.max(0, Math.round(ms / 10))], durationMs));
    }
  }
  assert.ok(Math.max(...counts) >= 1 && Math.max(...counts) <= 3, String(Math.max(...counts)));
});

test('sharp symbols pass a row of a reel no more than three times a second', () => {
  const strip = Array.from({ length: 40 }, (_, stop) => stop);
  for (const [speed, durationMs, rows] of [
    ['show', 3000, 3],
    ['show', 3000, 5],
    ['fast', 900, 3],
    ['fast', 900, 5],
  ]) {
    for (const reelsAfter of [0, 4]) {
      const { tape, distance, travelled } = planReel({
        strip,
        rows,
        from: 3,
        to: 20,
        reelsAfter,
        speed,
        durationMs,
      });
      for (let row = 0; row < rows; row++) {
        // At worst, every other symbol is bright: the even ones, or the odd.
        const place = (ms) => Math.round(distance + 1 + row - travelled(ms));
        const brightness = (parity) => (ms) => Number(!tape[place(ms)].blurred && place(ms) % 2 === parity);
        const flashes = Math.max(...[0, 1].map((parity) => flashesPerSecond(brightness(parity), durationMs)));
        assert.ok(flashes >= 1 && flashes <= 3, `${flashes} in row ${row} of ${rows}, ${speed}`);
      }
    }
  }
});
