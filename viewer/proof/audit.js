// Checks a ledger by the rules of format 1, knowing no game and nothing of the server.
// It leaves one thing unchecked, and the page says so: that a beacon's signature is the beacon's own.

import { Flaw, parseRecord, readLines } from './records.js';
import { Drum, sampler } from './sampler.js';
import { fromHex, sha256, toHex } from './sha256.js';

/**
 * @typedef {object} Stand A drum as it stood when a draw began.
 * @property {import('./sampler.js').Item[]} items
 * @property {number} total The weight of all that could come out.
 * @property {number[]} taken Its first `takenCount` entries had come out before.
 * @property {number} takenCount
 *
 * @typedef {object} Entry A record that passed.
 * @property {Record<string, any>} record
 * @property {string} hash
 * @property {Map<number, Stand>} [stands] A draw's drums, by `seq`.
 * @property {number[]} [chances] The chance that each of a draw's picks had, from 0 to 1.
 * @property {Entry} [lock] The lock that a beacon draw finishes.
 *
 * @typedef {{ seq: number, kind: string, key: string, args: Record<string, string | number> }} Notice
 * @typedef {{ seq: number, line: number, key: string, args: Record<string, string | number> }} Failure
 * @typedef {{ entries: Entry[], notices: Notice[], failure: Failure | null }} Findings
 */

const KEYS_PER_CHAIN = 4096;
const LOCK_LEAD_MS = 10_000;

/** When a quicknet round comes out, in Unix milliseconds. @param {number} round */
export const roundDueMs = (round) => (1692803367 + 3 * (round - 1)) * 1000;

/** @param {string} hex */
const hashOfHex = (hex) => toHex(sha256(fromHex(hex)));

/** @param {any} value */
const isSet = (value) => (value ?? null) !== null;

class Audit {
  /** @type {Entry[]} */
  entries = [];
  /** @type {Notice[]} */
  notices = [];
  /** @type {Map<number, Drum>} */
  drums = new Map();
  /** What the next offline key must hash to. */
  promise = '';
  keysSpent = 0;
  usedKeys = new Set();
  /** @type {Entry | null} */
  openLock = null;
  /** The latest beacon round that the ledger has drawn from. */
  roundOut = 0;
  latestAt = 0;

  get nextSeq() {
    return (this.entries.at(-1)?.record.seq ?? 0) + 1;
  }

  /** @param {Record<string, any>} record */
  link({ seq, prev, type }) {
    const before = this.entries.at(-1);
    if (!before && seq > 1) {
      if (type !== 'chain') throw new Flaw('bad_start');
    } else if (seq !== this.nextSeq) {
      throw new Flaw('bad_seq', { expected: this.nextSeq });
    } else if (prev !== (before?.hash ?? '0'.repeat(64))) {
      throw before ? new Flaw('bad_prev', { before: seq - 1 }) : new Flaw('bad_first_prev');
    }
  }

  /** @param {Entry} entry Its fields have the shapes of its type. */
  take(entry) {
    this[/** @type {"chain" | "drum" | "draw" | "lock" | "note"} */ (entry.record.type)](entry);
    this.latestAt = Math.max(this.latestAt, entry.record.at);
    this.entries.push(entry);
  }

  /** @param {number} seq @param {string} kind @param {Notice["args"]} [args] */
  notice(seq, kind, args = {}, key = kind) {
    this.notices.push({ seq, kind, key, args });
  }

  /** @param {Entry} entry */
  chain({ record }) {
    const locked = this.openLock?.record.drum;
    this.drums = new Map([...this.drums].filter(([seq]) => seq === locked));
    const isRestart = this.promise && this.keysSpent < KEYS_PER_CHAIN && !isSet(record.new_round);
    if (isRestart) this.notice(record.seq, 'restart');
    this.promise = record.anchor;
    this.keysSpent = 0;
  }

  /** @param {Entry} entry */
  drum({ record }) {
    let sum = 0;
    for (const [, weight] of record.items) {
      sum += weight;
      if (weight < 1 || sum >= 2 ** 53) throw new Flaw('bad_weights');
    }
    this.drums.set(record.seq, new Drum(record.items));
  }

  /** @param {number} seq */
  liveDrum(seq) {
    const drum = this.drums.get(seq);
    if (!drum) throw new Flaw('no_drum', { drum: seq });
    return drum;
  }

  /** @param {Entry} entry */
  draw(entry) {
    const { record } = entry;
    if (record.picks.length === 0) throw new Flaw('no_picks');
    if (isSet(record.lock) !== isSet(record.signature)) throw new Flaw('malformed', { kind: 'draw' });
    if (isSet(record.lock)) entry.lock = this.finishLock(record);
    else this.spendKey(record);

    for (const seq of record.refill ?? []) this.liveDrum(seq).refill();
    const below = sampler(record.key, entry.lock?.hash ?? '');
    entry.stands = new Map();
    entry.chances = [];
    for (const [seq, index, label] of record.picks) {
      const drum = this.liveDrum(seq);
      const { items, total, taken } = drum;
      if (!entry.stands.has(seq)) entry.stands.set(seq, { items, total, taken, takenCount: taken.length });
      const pick = entry.chances.length + 1;
      if (total === 0 || drum.left[index] === 0) throw new Flaw('spent_item', { pick, label });
      const found = drum.take(below(total));
      if (found !== index || items[found][0] !== label) {
        throw new Flaw('wrong_pick', {
          pick,
          index,
          label,
          right_index: found,
          right_label: items[found][0],
        });
      }
      entry.chances.push(items[found][1] / total);
    }
  }

  /** @param {Record<string, any>} draw */
  spendKey({ key, picks, refill }) {
    if (!this.promise) throw new Flaw('no_chain');
    if (this.usedKeys.has(key)) throw new Flaw('reused_key');
    if (hashOfHex(key) !== this.promise) throw new Flaw('bad_key');
    this.usedKeys.add(key);
    this.promise = key;
    this.keysSpent++;

    const lock = this.openLock?.record;
    if (
      lock &&
      (refill?.includes(lock.drum) || picks.some((/** @type {any[]} */ [seq]) => seq === lock.drum))
    ) {
      throw new Flaw('locked_drum', { lock: lock.seq });
    }
  }

  /** @param {Record<string, any>} draw */
  finishLock({ lock: seq, key, signature, picks, refill }) {
    const lock = this.closeLock(seq);
    const { drum, count, beacon } = lock.record;
    if (
      picks.length !== count ||
      refill?.length ||
      picks.some((/** @type {any[]} */ [from]) => from !== drum)
    ) {
      throw new Flaw('not_as_locked', { lock: seq });
    }
    if (key !== hashOfHex(signature)) throw new Flaw('bad_beacon_key');
    this.roundOut = beacon;
    return lock;
  }

  /** @param {number} seq */
  closeLock(seq) {
    const lock = this.openLock;
    if (!lock || lock.record.seq !== seq) throw new Flaw('no_lock', { lock: seq });
    this.openLock = null;
    return lock;
  }

  /** @param {Entry} entry */
  lock(entry) {
    const { seq, at, drum, count, beacon: round } = entry.record;
    if (count === 0 || round === 0) throw new Flaw('malformed', { kind: 'lock' });
    if (this.openLock) throw new Flaw('second_lock', { lock: this.openLock.record.seq });
    this.liveDrum(drum);
    const lastMoment = roundDueMs(round) - LOCK_LEAD_MS;
    if (at > lastMoment || round <= this.roundOut) throw new Flaw('late_lock', { round });
    if (this.latestAt > lastMoment) this.notice(seq, 'backdated_lock', { round });
    this.openLock = entry;
  }

  /** @param {Entry} entry */
  note({ record: { seq, at, text, kind, cancels } }) {
    if (isSet(cancels)) {
      const round = this.closeLock(cancels).record.beacon;
      const key = at < roundDueMs(round) ? 'cancelled_lock' : 'cancelled_lock_late';
      this.notice(seq, 'cancelled_lock', { lock: cancels, round }, key);
    } else if (/^redraw/i.test(typeof kind === 'string' ? kind : text)) {
      this.notice(seq, 'redraw', { text });
    }
  }
}

/** Checks an export up to the first record that fails.
 * @param {Blob} file
 * @returns {Promise<Findings>} */
export async function auditLedger(file) {
  const audit = new Audit();
  const { entries, notices } = audit;
  /** The `seq` of the record in hand. @type {number | null} */
  let seq = null;
  try {
    for await (const line of readLines(file)) {
      const { record, checkBody } = parseRecord(line, entries.length === 0);
      seq = record.seq;
      audit.link(record);
      checkBody();
      audit.take({ record, hash: toHex(sha256(line.bytes)) });
      seq = null;
    }
    if (entries.length === 0) throw new Flaw('empty');
  } catch (error) {
    const { key, args } = error instanceof Flaw ? error : new Flaw('unreadable', { error: String(error) });
    return { entries, notices, failure: { seq: seq ?? audit.nextSeq, line: entries.length + 1, key, args } };
  }
  const open = audit.openLock?.record;
  if (open) audit.notice(open.seq, 'unfinished_lock', { round: open.beacon });
  return { entries, notices, failure: null };
}
