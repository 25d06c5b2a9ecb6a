// Makes a card from a game's code and the card's number, by the method in docs/reference/bingo.md.
// Invariant: its cards equal the server's.

import { sampler } from '../proof/sampler.js';
import { sha256, toHex } from '../proof/sha256.js';

/** @typedef {(bound: number) => number} Below @typedef {(number | null)[][]} Rows */

const TAKEN_AT_ONCE = 8;
/** Beyond the one number that every ticket has in it, how many each column of a strip has left over. */
const SPARE = [3, 4, 4, 4, 4, 4, 4, 4, 5];

/** A code as it is printed, from its ten digits however they are spaced; null if it is none. @param {string} text */
export function readCode(text) {
  const parts = /^(75|90)(\d{4})(\d{4})$/.exec(text.replace(/[\s\p{Pd}]/gu, ''));
  return parts && parts.slice(1).join('-');
}

/** @param {string} code As `readCode` gives it. @param {number} number From 1. @returns {Rows} */
export function makeCard(code, number) {
  const key = toHex(sha256(new TextEncoder().encode(`glassdrum-bingo-1 ${code}`)));
  const samplerOf = (/** @type {number} */ which) => sampler(key, which.toString(16).padStart(8, '0'));
  return code.startsWith('75')
    ? square(samplerOf(number))
    : strip(samplerOf(Math.ceil(number / 6)))[(number - 1) % 6];
}

/** @param {number} first @param {number} count */
const run = (first, count) => Array.from({ length: count }, (_, index) => first + index);

/** @param {Below} below @param {number[]} from @param {number} count */
function take(below, from, count = from.length) {
  const [items, taken] = [[...from], /** @type {number[]} */ ([])];
  while (taken.length < count) {
    const sizes = run(0, Math.min(count - taken.length, TAKEN_AT_ONCE)).map((gone) => items.length - gone);
    let digits = below(sizes.reduce((product, size) => product * size));
    for (const size of sizes) {
      taken.push(...items.splice(digits % size, 1));
      digits = Math.floor(digits / size);
    }
  }
  return taken;
}

/** @param {Below} below @returns {Rows} */
function square(below) {
  const columns = run(0, 5).map((column) => take(below, run(15 * column + 1, 15), 5));
  return run(0, 5).map((row) =>
    columns.map((balls, column) => (row === 2 && column === 2 ? null : balls[row])),
  );
}

/** @param {Below} below @returns {Rows[]} */
function strip(below) {
  const tickets = columnHeights(below);
  const piles = SPARE.map((spare, column) => take(below, run(10 * column || 1, 6 + spare)));
  return tickets.map((heights) => {
    const columns = layout(below, heights).map((used, column) => {
      const balls = piles[column].splice(0, heights[column]).sort((a, b) => a - b);
      return used.map((isUsed) => (isUsed && balls.shift()) || null);
    });
    return run(0, 3).map((row) => columns.map((cells) => cells[row]));
  });
}

/** @param {Below} below */
function columnHeights(below) {
  for (;;) {
    const spare = take(
      below,
      SPARE.flatMap((count, column) => Array(count).fill(column)),
    );
    const hands = run(0, 6).map(() => spare.splice(0, 6));
    const heights = hands.map((hand) =>
      run(0, 9).map((column) => 1 + hand.filter((each) => each === column).length),
    );
    if (heights.flat().every((height) => height <= 3)) return heights;
  }
}

/** @param {Below} below @param {number[]} heights */
function layout(below, heights) {
  for (;;) {
    const digits = below(3 ** 9);
    const columns = heights.map((height, column) => {
      const oddRow = Math.floor(digits / 3 ** column) % 3;
      return run(0, 3).map((row) => height === 3 || (row === oddRow) === (height === 1));
    });
    if (run(0, 3).every((row) => columns.filter((used) => used[row]).length === 5)) return columns;
  }
}
