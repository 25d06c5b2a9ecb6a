// Picks from a key, as the ledger format lays down.

import { fromHex, hmacSha256, joinBytes } from './sha256.js';

/** @typedef {[label: string, weight: number, stock: number | null]} Item */

const DOMAIN = new TextEncoder().encode('glassdrum-v1');
const TWO_TO_64 = 1n << 64n;

/** One draw's run of blocks, as a function that gives a fair number below its argument.
 * @param {string} key In hex.
 * @param {string} context In hex: nothing, or the hash of a lock. */
export function sampler(key, context) {
  const keyBytes = fromHex(key);
  const message = joinBytes([DOMAIN, fromHex(context), new Uint8Array(4)]);
  let blocks = 0;
  /** @param {number} n */
  return (n) => {
    const limit = TWO_TO_64 - (TWO_TO_64 % BigInt(n));
    for (;;) {
      new DataView(message.buffer).setUint32(message.length - 4, blocks++);
      const x = new DataView(hmacSha256(keyBytes, message).buffer).getBigUint64(0);
      if (x < limit) return Number(x % BigInt(n));
    }
  };
}

/** A stated drum. Its items are summed in groups, so that a pick need not walk past each of them. */
export class Drum {
  /** @param {Item[]} items */
  constructor(items) {
    this.items = items;
    this.groupSize = Math.ceil(Math.sqrt(items.length));
    this.left = items.map(([, , stock]) => stock ?? Infinity);
    /** The live weight of each group. */
    this.groups = new Float64Array(this.groupSize);
    this.total = 0;
    /** What has come out since the last refill. A refill starts a new list and leaves this one be.
     * @type {number[]} */
    this.taken = [];
    items.forEach((_, index) => {
      if (this.left[index] > 0) this.count(index, 1);
    });
  }

  /** Adds an item's weight to the sums, or takes it off. @param {number} index @param {1 | -1} sign */
  count(index, sign) {
    this.groups[Math.floor(index / this.groupSize)] += sign * this.items[index][1];
    this.total += sign * this.items[index][1];
  }

  /** Takes the first live item whose running total exceeds `x`. @param {number} x */
  take(x) {
    let running = 0;
    let group = 0;
    while (running + this.groups[group] <= x) running += this.groups[group++];
    for (let index = group * this.groupSize; ; index++) {
      if (this.left[index] > 0) running += this.items[index][1];
      if (running <= x) continue;
      if (--this.left[index] === 0) this.count(index, -1);
      if (this.left[index] !== Infinity) this.taken.push(index);
      return index;
    }
  }

  refill() {
    for (const index of this.taken) {
      if (this.left[index]++ === 0) this.count(index, 1);
    }
    this.taken = [];
  }
}
