// Reads an export's lines as records. JSON that two readers could take differently is refused: a
// repeated field, a whole number written as 1.0, half of a surrogate pair.

import { joinBytes } from './sha256.js';

/** Why a ledger fails: an entry of the `verify` texts, and what fills its placeholders. */
export class Flaw extends Error {
  /** @param {string} key @param {Record<string, string | number>} [args] */
  constructor(key, args = {}) {
    super(key);
    this.key = key;
    this.args = args;
  }
}

/** @typedef {{ bytes: Uint8Array, ended: boolean }} Line */
/** @typedef {(value: any) => boolean} Shape */

const LINE_MAX_MIB = 256;
const [NEWLINE, RETURN, BRACE] = [10, 13, 123];

/** The file without its BOM. @param {Blob} file */
async function afterOpening(file) {
  const opening = new Uint8Array(await file.slice(0, 4).arrayBuffer());
  if (opening[0] >= 0xfe && opening[0] + opening[1] === 0xff + 0xfe) throw new Flaw('not_utf8');
  const start = opening[0] === 0xef && opening[1] === 0xbb && opening[2] === 0xbf ? 3 : 0;
  if (start < opening.length && ![BRACE, NEWLINE, RETURN].includes(opening[start]))
    throw new Flaw('not_ledger');
  return start > 0 ? file.slice(start) : file;
}

/** Each line as it was hashed. Blank lines may follow the last one.
 * @param {Blob} file
 * @returns {AsyncGenerator<Line>} */
export async function* readLines(file) {
  const reader = (await afterOpening(file)).stream().getReader();
  /** @type {Uint8Array[]} */
  let pieces = [];
  let waitingBytes = 0;
  let afterBlank = false;
  /** @param {boolean} ended */
  function* takeLine(ended) {
    const whole = joinBytes(pieces);
    [pieces, waitingBytes] = [[], 0];
    const bytes = whole[whole.length - 1] === RETURN ? whole.subarray(0, -1) : whole;
    if (bytes.length === 0) afterBlank = true;
    else if (afterBlank) throw new Flaw('not_record');
    else yield { bytes, ended };
  }
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    let rest = read.value;
    for (let end = rest.indexOf(NEWLINE); end >= 0; end = rest.indexOf(NEWLINE)) {
      pieces.push(rest.subarray(0, end));
      rest = rest.subarray(end + 1);
      yield* takeLine(true);
    }
    pieces.push(rest);
    waitingBytes += rest.length;
    if (waitingBytes > LINE_MAX_MIB * 2 ** 20) throw new Flaw('long_line', { max: LINE_MAX_MIB });
  }
  yield* takeLine(false);
}

/** @type {Shape} */
const isWhole = (value) => Number.isSafeInteger(value);
/** @type {Shape} */
const isLarge = (value) => Number.isInteger(value) && value <= 2 ** 64;
/** @type {Shape} */
const isText = (value) => typeof value === 'string' && !/\p{Surrogate}/u.test(value);
/** @type {(bytes: number) => Shape} */
const hexOf = (bytes) => (value) => isText(value) && value.length === 2 * bytes && /^[0-9a-f]*$/.test(value);
/** @type {(shape: Shape) => Shape} */
const optional = (shape) => (value) => value === undefined || value === null || shape(value);
/** @type {(shape: Shape) => Shape} */
const listOf = (shape) => (value) => Array.isArray(value) && value.every(shape);
/** @type {(...shapes: Shape[]) => Shape} */
const tupleOf =
  (...shapes) =>
  (value) =>
    Array.isArray(value) && value.length === shapes.length && shapes.every((shape, i) => shape(value[i]));

const HEAD = { seq: isWhole, prev: hexOf(32), at: isWhole, type: isText };
/** @type {Record<string, Record<string, Shape>>} */
const BODIES = {
  chain: { format: isLarge, anchor: hexOf(32) },
  drum: { items: listOf(tupleOf(isText, isLarge, optional(isLarge))) },
  draw: {
    key: hexOf(32),
    picks: listOf(tupleOf(isLarge, isLarge, isText)),
    refill: optional(listOf(isLarge)),
    lock: optional(isLarge),
    signature: optional(hexOf(48)),
  },
  lock: { drum: isLarge, count: isWhole, beacon: isWhole },
  note: { text: isText, cancels: optional(isLarge) },
};

/** The top-level fields that come twice, or hold a number that is not plain digits.
 * @param {string} json An object that has parsed. */
function ambiguousFields(json) {
  const [seen, ambiguous] = [new Set(), new Set()];
  let [depth, field] = [0, ''];
  for (const [token, text, colon] of json.matchAll(/("[^"\\]*(?:\\.[^"\\]*)*")(\s*:)?|[{}[\]]|-|\d[.eE]/g)) {
    if (token === '{' || token === '[') depth++;
    else if (token === '}' || token === ']') depth--;
    else if (!text) ambiguous.add(field);
    else if (colon && depth === 1) {
      field = JSON.parse(text);
      (seen.has(field) ? ambiguous : seen).add(field);
    }
  }
  return ambiguous;
}

const utf8 = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

/** A record with a sound head. `checkBody` throws if the fields of its type are not sound.
 * @param {Line} line
 * @param {boolean} first */
export function parseRecord({ bytes, ended }, first) {
  const unread = first ? 'not_ledger' : 'not_record';
  let json = '';
  /** @type {Record<string, any>} */
  let record;
  try {
    json = utf8.decode(bytes);
    record = JSON.parse(json);
  } catch {
    if (!ended && bytes[0] === BRACE) throw new Flaw('cut_off');
    throw new Flaw(json ? unread : 'not_utf8');
  }
  const ambiguous = ambiguousFields(json);
  /** @param {Record<string, Shape>} shapes */
  const fits = (shapes) =>
    Object.entries(shapes).every(([name, shape]) => !ambiguous.has(name) && shape(record[name]));
  if (bytes[0] !== BRACE || !fits(HEAD)) throw new Flaw(unread);

  function checkBody() {
    if (!Object.hasOwn(BODIES, record.type)) throw new Flaw('unknown_type', { kind: record.type });
    if (record.type === 'chain' && fits({ format: isLarge }) && record.format !== 1) {
      throw new Flaw('unknown_format', { format: record.format });
    }
    if (!fits(BODIES[record.type])) throw new Flaw('malformed', { kind: record.type });
  }
  return { record, checkBody };
}
