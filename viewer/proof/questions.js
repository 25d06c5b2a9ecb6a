// Answers a viewer's questions from records that have passed: who was in, where am I, is this my receipt.

/** @typedef {import('./audit.js').Entry} Entry */
/** @typedef {import('./audit.js').Stand} Stand */
/** @typedef {{ index: number, label: string, weight: number, left: number, chance: number }} Seat */

const RECEIPT_DIGITS = 16;
const HASH_DIGITS = 64;

/** @param {Entry} entry */
export const receiptOf = (entry) => entry.hash.slice(0, RECEIPT_DIGITS);

/** Some of a drum's items, with the stock and the chance that each had when the draw began.
 * @param {Stand} stand
 * @param {number[]} indexes
 * @returns {Seat[]} */
export function seatsOf({ items, total, taken, takenCount }, indexes) {
  const lefts = new Map(indexes.map((index) => [index, items[index][2] ?? Infinity]));
  for (let turn = 0; turn < takenCount; turn++) {
    const left = lefts.get(taken[turn]);
    if (left !== undefined) lefts.set(taken[turn], left - 1);
  }
  return [...lefts].map(([index, left]) => {
    const [label, weight] = items[index];
    return { index, label, weight, left, chance: left > 0 ? weight / total : 0 };
  });
}

/** @param {string} name */
const foldName = (name) => name.normalize('NFKC').toLowerCase().trim().replace(/^@/, '');

/**
 * @typedef {object} Sighting
 * @property {Entry} entry
 * @property {Seat} [seat] The name's place in a drum. Without one, the draw or the note is about it.
 * @property {string} [winner] The name, if the draw says that it won without being picked.
 * @property {number} [place] Which of the draw's picks it was, from 1; 0 if it was not picked.
 */

/** Where a name, or a part of one, comes up. Exact matches are not crowded out by longer names.
 * @param {Entry[]} entries
 * @param {string} name
 * @param {number} most */
export function findName(entries, name, most) {
  const wanted = foldName(name);
  if (!wanted) return [];
  const exact = [
    ...namedAsWinner(entries, (text) => foldName(text).includes(wanted)),
    ...sightings(entries, (text) => foldName(text) === wanted, most),
  ].slice(0, most);
  /** @param {string} text */
  const isPartly = (text) => foldName(text) !== wanted && foldName(text).includes(wanted);
  return [...exact, ...sightings(entries, isPartly, most - exact.length)];
}

/** The last one left is never picked, and may have outlasted more draws than are listed, so this comes first.
 * @param {Entry[]} entries @param {(text: string) => boolean} matches @returns {Sighting[]} */
function namedAsWinner(entries, matches) {
  const isTheirs = (/** @type {Entry} */ { record }) =>
    record.type === 'draw' && typeof record.winner === 'string' && matches(record.winner);
  return entries.filter(isTheirs).map((entry) => ({ entry, winner: entry.record.winner }));
}

/** @param {Entry[]} entries @param {(text: string) => boolean} matches @param {number} most */
function sightings(entries, matches, most) {
  /** @type {Sighting[]} */
  const found = [];
  /** Each drum is searched once, however many draws use it. @type {Map<number, number[]>} */
  const indexesByDrum = new Map();
  for (const entry of entries) {
    if (found.length >= most) break;
    const { record } = entry;
    const about = record.type === 'note' ? record.text : record.for;
    if (typeof about === 'string' && matches(about)) found.push({ entry });
    for (const [seq, stand] of entry.stands ?? []) {
      const indexes =
        indexesByDrum.get(seq) ?? stand.items.flatMap(([label], i) => (matches(label) ? [i] : []));
      indexesByDrum.set(seq, indexes);
      for (const seat of indexes.length > 0 ? seatsOf(stand, indexes.slice(0, most)) : []) {
        const at = record.picks.findIndex(
          (/** @type {any[]} */ [drum, i]) => drum === seq && i === seat.index,
        );
        found.push({ entry, seat, place: at + 1 });
      }
    }
  }
  return found.slice(0, most);
}

/** Looks up a receipt as a viewer might type it: with or without its record's number, in groups or
 * not, or a lock's whole hash.
 * @param {Entry[]} entries
 * @param {string} typed
 * @returns {{ verdict: "short" | "match" | "differs" | "absent", entry?: Entry }} */
export function matchReceipt(entries, typed) {
  const found = typed.toLowerCase().match(/(?<![\p{L}\d])[0-9a-f]+(?![\p{L}\d])/gu) ?? [];
  // A line pasted from chat has other numbers in it too.
  const hashAt = found.findIndex((word) => word.length === HASH_DIGITS);
  const words = hashAt < 0 ? found : found.slice(Math.max(0, hashAt - 1), hashAt + 1);
  const [whole, rest] = [hashAt < 0 ? words.join('') : found[hashAt], words.slice(1).join('')];
  const numbered = /^\d+$/.test(words[0] ?? '') && rest.length >= RECEIPT_DIGITS;
  if (whole.length < RECEIPT_DIGITS) return { verdict: 'short' };

  const named = numbered ? entries[Number(words[0]) - (entries[0]?.record.seq ?? 1)] : undefined;
  const entry = named?.hash.startsWith(rest) ? named : entries.find(({ hash }) => hash.startsWith(whole));
  if (entry) return { verdict: 'match', entry };
  return named ? { verdict: 'differs', entry: named } : { verdict: 'absent' };
}
