// Where slices lie and where the pointer stops. Pure, so that it can be tested.
// A place on the disc is in turns, from 0 to 1, clockwise from the start of the first slice.

/** @typedef {{ from: number, to: number }} Span */

/** A number of turns as a place. @param {number} turns */
export const wrap = (turns) => turns - Math.floor(turns);

/** Each slice's share of the circle is its share of the weight. @param {number[]} weights @returns {Span[]} */
export function spansOf(weights) {
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  let before = 0;
  return weights.map((weight) => ({ from: before / total, to: (before += weight) / total }));
}

/** The position of the slice at a place. @param {Span[]} spans @param {number} place */
export function sliceAt(spans, place) {
  let [low, high] = [0, spans.length - 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (place < spans[middle].to) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** The place under the pointer when the disc has turned clockwise by `turns`, and the reverse. @param {number} turns */
export const underPointer = (turns) => wrap(-turns);

/**
 * Where in the drawn slice the pointer stops. The receipt is a hash, so every place is as likely as
 * any other, nobody can choose it, and every page finds the same one.
 * @param {Span} span @param {string} receipt
 */
export function stopIn({ from, to }, receipt) {
  const share = (parseInt(receipt.slice(0, 4), 16) + 0.5) / 0x10000;
  return from + (to - from) * share;
}

/** An SVG path round a slice, about the origin. @param {Span} span @param {number} radius */
export function wedgePath({ from, to }, radius) {
  const point = (/** @type {number} */ place) =>
    [Math.cos, Math.sin].map((axis) => (radius * axis(2 * Math.PI * place)).toFixed(3)).join(' ');
  const arcTo = (/** @type {number} */ place) => `A${radius} ${radius} 0 0 1 ${point(place)}`;
  // One arc can't close a whole circle.
  const rim = `${point(from)}${arcTo((from + to) / 2)}${arcTo(to)}Z`;
  return to - from === 1 ? `M${rim}` : `M0 0L${rim}`;
}
