// The face of a wheel: its slices, labels and pegs. It is painted once, and then only turned.

import { artUrl } from '../shared/art.js';
import { fill, svg } from '../shared/dom.js';
import { inkOn } from '../shared/palette.js';
import { wedgePath } from './geometry.js';
import { LINE_HEIGHT, fitLabels } from './labels.js';

/** @import { Span } from './geometry.js' */

/**
 * @typedef {object} Slice
 * @property {number} id Its `data-slice`, which also chooses among the theme's colours.
 * @property {string} name
 * @property {number} weight
 * @property {string | null} [colour]
 * @property {string | null} [emoji]
 * @property {string | null} [picture]
 * @property {string} [kind]
 */

/** In design pixels. style.css has the same. */
export const RADIUS = 420;
export const VIEW_BOX = `${-RADIUS} ${-RADIUS} ${2 * RADIUS} ${2 * RADIUS}`;
const HUB_RADIUS = 84;
/** The band at the rim that the pegs and the pointer's tip take. */
const RIM = 36;
const THEME_COLOURS = 6;
const ART_MAX = 76;
const ART_MIN = 22;
/** A thinner slice, measured at the rim, gets no peg and a finer edge. */
const PEG_GAP_MIN = 30;

const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement('canvas').getContext('2d'));

/** `#rgb` or `#rrggbb`, as the second. @param {string} colour */
export const sixDigits = (colour) => colour.replace(/^#(.)(.)(.)$/, '#$1$1$2$2$3$3');

/** @param {Span} span @param {number} radius */
const widthAt = ({ from, to }, radius) => 2 * radius * Math.sin(Math.PI * Math.min(to - from, 0.5));

/** Remembers what it has measured, since fitting asks again at each size. @param {string} family */
function measurer(family) {
  ruler.font = `700 100px ${family}`;
  /** @type {Map<string, number>} */
  const known = new Map();
  return (/** @type {string} */ text) => {
    const width = known.get(text) ?? ruler.measureText(text).width / 100;
    known.set(text, width);
    return width;
  };
}

/** @param {Slice} slice @param {Span} span */
function artSize(slice, span) {
  const size = Math.min(ART_MAX, 0.7 * widthAt(span, RADIUS - RIM - ART_MAX));
  return artUrl(slice) && size >= ART_MIN ? size : 0;
}

/** @param {Slice} slice @param {Slice[]} all */
function colours(slice, all) {
  if (slice.colour) return `--slice:${slice.colour};--slice-ink:${inkOn(sixDigits(slice.colour))}`;
  if (slice.kind === 'blank') return '--slice:var(--gd-slice-blank)';
  const meetsItsLike = slice === all[all.length - 1] && (slice.id - all[0].id) % THEME_COLOURS === 0;
  return `--slice:var(--gd-slice-${((slice.id + (meetsItsLike ? 2 : 0)) % THEME_COLOURS) + 1})`;
}

/** @param {import('./labels.js').Label} label @param {import('./labels.js').Measure} measure */
function text({ size, lines, end }, measure) {
  const x = end - (Math.max(...lines.map(measure)) * size) / 2;
  const line = (/** @type {string} */ words, /** @type {number} */ index) => {
    const y = (index - (lines.length - 1) / 2) * size * LINE_HEIGHT + size * 0.35;
    // The marks keep a right-to-left name whole.
    return svg('text', { x, y, 'font-size': size }, `\u2068${words}\u2069`);
  };
  return lines.map(line);
}

/** @param {Slice} slice @param {number} size */
function image(slice, size) {
  const place = { x: RADIUS - RIM - size, y: -size / 2, width: size, height: size };
  const element = svg('image', { href: artUrl(slice), ...place });
  element.onerror = () => element.remove();
  return element;
}

/** @param {SVGSVGElement} face @param {Slice[]} slices @param {Span[]} spans */
export function paintDisc(face, slices, spans) {
  const arts = slices.map((slice, index) => artSize(slice, spans[index]));
  const isThin = spans.map((span) => widthAt(span, RADIUS) < PEG_GAP_MIN);
  const rooms = slices.map(({ name }, index) => {
    const outer = RADIUS - (isThin[index] ? RIM * 0.6 : RIM) - arts[index] * 1.15;
    return {
      text: name,
      room: { turns: spans[index].to - spans[index].from, inner: HUB_RADIUS + 14, outer },
    };
  });
  const measure = measurer(getComputedStyle(face).fontFamily);
  const labels = fitLabels(rooms, measure);
  const turnedTo = (/** @type {number} */ place) => ({ transform: `rotate(${place * 360})` });

  const wedges = slices.map((slice, index) => {
    const [span, label] = [spans[index], labels[index]];
    return svg(
      'g',
      { 'data-slice': slice.id, 'data-thin': isThin[index], style: colours(slice, slices) },
      svg('path', { d: wedgePath(span, RADIUS) }),
      svg(
        'g',
        turnedTo((span.from + span.to) / 2),
        label && text(label, measure),
        arts[index] > 0 && image(slice, arts[index]),
      ),
    );
  });
  const hasPeg = (/** @type {number} */ index) => spans.length > 1 && !isThin[index] && !isThin.at(index - 1);
  const pegs = spans.map(
    ({ from }, index) =>
      hasPeg(index) && svg('circle', { class: 'wheel-peg', cx: RADIUS - 14, r: 7, ...turnedTo(from) }),
  );
  fill(face, wedges, pegs);
}
