// Fits a label into its slice, along the radius. Pure, so that it can be tested.

/** @typedef {{ size: number, lines: string[], end: number }} Label `end` is how far from the centre it stops. */
/** @typedef {{ turns: number, inner: number, outer: number }} Room A slice's angle, and the radii that text may lie between. */
/** @typedef {(text: string) => number} Measure A text's width at a size of 1. */

export const LINE_HEIGHT = 1.12;
const SIZE_MAX = 60;
/** A label is cut short rather than set smaller than this, unless its slice is too thin for it. */
const SIZE_READABLE = 20;
/** A slice that is too thin for this has no label. */
const SIZE_MIN = 7;
const LINES_MAX = 4;

const segmenter = new Intl.Segmenter();
const characters = (/** @type {string} */ text) => Array.from(segmenter.segment(text), (it) => it.segment);

/** The longest box of this height in the slice. @param {Room} room @param {number} height */
function box({ turns, inner, outer }, height) {
  const start = turns < 0.5 ? Math.max(inner, height / 2 / Math.tan(Math.PI * turns)) : inner;
  const end = Math.sqrt(outer ** 2 - (height / 2) ** 2);
  return { end, length: end - start };
}

/** Fills lines with pieces, each as far as it goes. @param {string[]} pieces @param {string} glue @param {(text: string) => boolean} fits */
function flow(pieces, glue, fits) {
  const lines = pieces.slice(0, 1);
  for (const piece of pieces.slice(1)) {
    const longer = lines[lines.length - 1] + glue + piece;
    if (fits(longer)) lines[lines.length - 1] = longer;
    else lines.push(piece);
  }
  return lines;
}

/** The text at one size, in as few lines as hold it. @param {string} text @param {number} size @param {Room} room @param {Measure} measure @returns {Label | undefined} */
function whole(text, size, room, measure) {
  for (let count = 1; count <= LINES_MAX; count++) {
    const { end, length } = box(room, count * size * LINE_HEIGHT);
    if (length <= 0) return;
    const fits = (/** @type {string} */ line) => measure(line) * size <= length;
    const lines = flow(text.split(' '), ' ', fits);
    if (lines.length <= count && lines.every(fits)) return { size, lines, end };
  }
}

/** As much of the text as there is room for, with its long words broken. @param {string} text @param {number} size @param {Room} room @param {Measure} measure @returns {Label} */
function cut(text, size, room, measure) {
  const boxes = Array.from({ length: LINES_MAX }, (_, at) => ({
    count: at + 1,
    ...box(room, (at + 1) * size * LINE_HEIGHT),
  }));
  // Short lines lose more at their ends, so a further line must gain a good deal.
  const worth = (/** @type {(typeof boxes)[0]} */ { count, length }) => count * (length - 3 * size);
  const { count, length, end } = boxes.reduce((best, next) => (worth(next) > worth(best) ? next : best));
  const fits = (/** @type {string} */ line) => measure(line) * size <= length;
  const words = text.split(' ').flatMap((word) => (fits(word) ? word : flow(characters(word), '', fits)));
  const all = flow(words, ' ', fits);
  const lines = all.slice(0, count);
  if (all.length > count) {
    const last = characters(`${all[count - 1]} ${all[count]}`);
    while (last.length > 0 && !fits(`${last.join('').trimEnd()}…`)) last.pop();
    lines[count - 1] = `${last.join('').trimEnd()}…`;
  }
  return { size, lines: lines.filter(fits), end };
}

/** The largest setting of a text that stays in its slice. @param {string} text @param {Room} room @param {Measure} measure @returns {Label | null} */
export function fitLabel(text, room, measure, sizeMax = SIZE_MAX) {
  const widthAt = (/** @type {number} */ radius) =>
    room.turns < 0.5 ? (2 * radius * Math.tan(Math.PI * room.turns)) / LINE_HEIGHT : Infinity;
  const least = Math.min(SIZE_READABLE, sizeMax, Math.floor(widthAt(room.outer * 0.72)));
  if (least < SIZE_MIN) return null;
  for (let size = Math.min(sizeMax, Math.floor(widthAt(room.outer))); size >= least; size--) {
    const label = whole(text, size, room, measure);
    if (label) return label;
  }
  return cut(text, least, room, measure);
}

/** Labels for a whole wheel. Short ones are held near the others' size, so that it reads as one. @param {{ text: string, room: Room }[]} slices @param {Measure} measure */
export function fitLabels(slices, measure) {
  const largest = slices.map(({ text, room }) => fitLabel(text, room, measure));
  const sizes = largest.flatMap((label) => label?.size ?? []).sort((a, b) => a - b);
  const cap = Math.max(Math.round(sizes[sizes.length >> 1] * 1.15), 32);
  return slices.map(({ text, room }, index) =>
    (largest[index]?.size ?? 0) > cap ? fitLabel(text, room, measure, cap) : largest[index],
  );
}
