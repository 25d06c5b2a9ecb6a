// The colours that follow from the host's own. Pure, so that every choice can be tested for contrast.

/** @typedef {[red: number, green: number, blue: number]} Colour Each from 0 to 255. */

/** @type {Colour} */
const WHITE = [255, 255, 255];
/** @type {Colour} */
const BLACK = [0, 0, 0];
/** The contrast that WCAG asks of small text. A phone makes all of ours small. */
export const READABLE = 4.5;
/** How far each slice's hue lies from the accent's, in degrees. */
const SLICE_HUES = [0, 40, -22, 20, -44, 60];
/** All slices are equally bright, so that they can pass at any speed without flashing. */
const SLICE_LUMINANCE = { dark: 0.12, pale: 0.5 };

/** @param {string} text `#rrggbb` @returns {Colour} */
export function parse(text) {
  const channel = (/** @type {number} */ at) => parseInt(text.slice(at, at + 2), 16);
  return [channel(1), channel(3), channel(5)];
}

/** @param {Colour} colour */
const hex = (colour) => `#${colour.map((channel) => channel.toString(16).padStart(2, '0')).join('')}`;

/** @param {Colour} from @param {Colour} to @param {number} share Of `to`. */
export const mix = (from, to, share) =>
  /** @type {Colour} */ (from.map((channel, index) => Math.round(channel + (to[index] - channel) * share)));

/** @param {Colour} colour */
export function luminance(colour) {
  const linear = (/** @type {number} */ level) =>
    level <= 0.04045 ? level / 12.92 : ((level + 0.055) / 1.055) ** 2.4;
  const [red, green, blue] = colour.map((channel) => linear(channel / 255));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

/** WCAG's ratio, from 1 to 21. @param {Colour} one @param {Colour} other */
export function contrast(one, other) {
  const [dark, light] = [luminance(one), luminance(other)].sort((a, b) => a - b);
  return (light + 0.05) / (dark + 0.05);
}

/** `colour`, moved towards `goal` just until it stands out from `against`. @param {Colour} colour @param {Colour} goal @param {Colour} against @param {number} ratio */
function apart(colour, goal, against, ratio) {
  for (let share = 0; share < 1; share += 0.02) {
    const moved = mix(colour, goal, share);
    if (contrast(moved, against) >= ratio) return moved;
  }
  return goal;
}

/** In degrees, or null for a grey. @param {Colour} colour */
function hueOf([red, green, blue]) {
  const [across, up] = [2 * red - green - blue, Math.sqrt(3) * (green - blue)];
  return Math.hypot(across, up) < 40 ? null : (Math.atan2(up, across) * 180) / Math.PI;
}

/** A colour of this hue and luminance. Reds are softened, since deep red has a flash limit of its own. @param {number} degrees @param {number} wanted */
function ofHue(degrees, wanted) {
  const cosine = (/** @type {number} */ from) => Math.cos(((degrees - from) * Math.PI) / 180);
  const floor = cosine(0) > 0.85 ? 120 : 30;
  const level = (/** @type {number} */ from) =>
    floor + (255 - floor) * Math.min(Math.max(cosine(from) + 0.5, 0), 1);
  const full = /** @type {Colour} */ ([0, 120, 240].map((from) => Math.round(level(from))));
  if (luminance(full) > wanted) return apart(full, BLACK, WHITE, 1.05 / (wanted + 0.05));
  return apart(full, WHITE, BLACK, (wanted + 0.05) / 0.05);
}

/** Dark or white, whichever reads better on a colour. @param {string} colour */
export function inkOn(colour) {
  const readable = ['#100c1c', '#ffffff'].find((ink) => contrast(parse(ink), parse(colour)) >= READABLE);
  return readable ?? '#000000';
}

/**
 * The theme's variables for the host's colours. A dark theme stays dark and a pale one pale,
 * since its shapes are drawn for that, so the base gives its hue and as much of its lightness as fits.
 * @param {{ accent: string | null, base: string | null, highlight: string | null }} chosen
 * @param {{ isPale: boolean, highlight: string }} theme
 * @returns {Record<string, string>}
 */
export function paletteFor({ accent, base, highlight }, theme) {
  const [ink, paper] = theme.isPale ? [BLACK, WHITE] : [WHITE, BLACK];
  /** @type {Record<string, Colour>} */
  const colours = {};
  const hue = base ?? accent;
  if (hue) {
    const own = parse(hue);
    const tinted = apart(own, paper, ink, base ? 11 : 17);
    const surface = theme.isPale && !base ? WHITE : tinted;
    const tile = theme.isPale ? WHITE : apart(own, BLACK, WHITE, 9);
    const well = theme.isPale ? apart(own, WHITE, BLACK, 18.5) : mix(surface, BLACK, 0.55);
    const edge = theme.isPale ? own : apart(own, WHITE, surface, 3);
    const dimmest = contrast(surface, ink) < contrast(well, ink) ? surface : well;
    Object.assign(colours, {
      surface,
      well,
      tile,
      edge,
      line: mix(surface, theme.isPale ? BLACK : edge, theme.isPale ? 0.16 : 0.35),
      muted: apart(mix(own, ink, 0.6), ink, dimmest, 7),
      glow: mix(surface, edge, 0.2),
      'blank-tile': mix(surface, tile, 0.25),
      'blank-edge': mix(surface, edge, 0.45),
    });
  }
  if (accent) {
    // Balls and tiles carry dark numbers on these two.
    const first = apart(parse(accent), WHITE, BLACK, 6);
    const second = mix(first, WHITE, 0.55);
    Object.assign(colours, { 'colour-1': first, 'colour-2': second, second });
    const hue = hueOf(parse(accent));
    const brightness = theme.isPale ? SLICE_LUMINANCE.pale : SLICE_LUMINANCE.dark;
    if (hue !== null)
      SLICE_HUES.forEach((turn, index) => (colours[`slice-${index + 1}`] = ofHue(hue + turn, brightness)));
    // A sign carries pale lettering.
    Object.assign(colours, { sign: apart(parse(accent), BLACK, WHITE, 6) });
  }
  if (hue || highlight) {
    const wanted = parse(highlight ?? theme.highlight);
    const grounds = [colours.surface, colours.well].filter(Boolean);
    // With the theme's own grounds, this grey is as near to the ink as any of them.
    if (grounds.length === 0) grounds.push(mix(paper, ink, theme.isPale ? 0.08 : 0.2));
    colours.highlight = grounds.reduce((moved, ground) => apart(moved, ink, ground, READABLE), wanted);
  }
  if (highlight) colours.lit = apart(parse(highlight), WHITE, BLACK, 9);
  return Object.fromEntries(Object.entries(colours).map(([name, colour]) => [`--gd-${name}`, hex(colour)]));
}
