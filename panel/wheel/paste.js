// Reads slices from pasted lines and from a saved Wheel of Names. Pure, so that it can be tested.

/** @typedef {{ name: string, weight?: number, emoji?: string, colour?: string, picture?: string, image?: string }} ReadSlice `image` is a picture's data URL. */
/** @typedef {{ title?: string, spin_seconds?: number, remove_drawn?: boolean, slices: ReadSlice[] }} ReadWheel */

const COLOUR = /^#([\da-f]{3}|[\da-f]{6})$/i;
const EMOJI = /\p{Emoji_Presentation}|\u{fe0f}/u;
const [SPIN_MIN, SPIN_MAX] = [2, 60];
const segmenter = new Intl.Segmenter();

/** An emoji before or after the words becomes the slice's picture. @param {string} text @returns {ReadSlice} */
export function named(text) {
  const characters = Array.from(segmenter.segment(text.trim()), ({ segment }) => segment);
  const at = [0, characters.length - 1].find((index) => EMOJI.test(characters[index] ?? ''));
  const rest = characters
    .filter((_, index) => index !== at)
    .join('')
    .trim();
  return at !== undefined && rest ? { name: rest, emoji: characters[at] } : { name: text.trim() };
}

/** A slice to a line. A number after a tab, as a spreadsheet copies it, is the weight. @param {string} text */
export function slicesOfLines(text) {
  const lines = text.split(/[\r\n]+/).filter((line) => line.trim());
  return lines.map((line) => {
    const [, name, weight] = line.match(/^(.*\S)\s*\t\s*(\d+)\s*$/) ?? [];
    return name ? { ...named(name), weight: Number(weight) } : named(line);
  });
}

/** Wheel of Names allows fractions. All are multiplied alike until they are whole. @param {number[]} weights */
function wholeWeights(weights) {
  const isWhole = (/** @type {number} */ weight) => Math.abs(weight - Math.round(weight)) < 1e-9;
  const scale =
    [1, 2, 4, 10, 100, 1000].find((by) => weights.every((weight) => isWhole(weight * by))) ?? 10_000;
  return weights.map((weight) => Math.max(1, Math.round(weight * scale)));
}

/** @param {any} config @returns {ReadWheel} */
function wheelOf(config) {
  /** @type {any[]} */
  const listed = config.entries?.length ? config.entries : config.names;
  const entries = listed
    .map((entry) => (typeof entry === 'object' ? entry : { text: entry }))
    .filter((entry) => entry && entry.enabled !== false && Number(entry.weight ?? 1) > 0)
    .filter((entry) => String(entry.text ?? '').trim() || entry.image);
  const weights = wholeWeights(entries.map((entry) => Number(entry.weight ?? 1)));
  /** @type {string[]} */
  const palette = (config.colorSettings ?? []).flatMap((/** @type {any} */ it) =>
    it.enabled ? it.color : [],
  );
  const slices = entries.map((entry, index) => ({
    ...named(String(entry.text ?? '').trim() || String(index + 1)),
    weight: weights[index],
    colour: [entry.color, palette[index % palette.length]].find((colour) => COLOUR.test(colour)),
    image: entry.image,
  }));
  const seconds = Math.round(Number(config.spinTime));
  return {
    title: config.title || undefined,
    spin_seconds: seconds ? Math.min(Math.max(seconds, SPIN_MIN), SPIN_MAX) : undefined,
    remove_drawn: config.autoRemoveWinner === true || undefined,
    slices,
  };
}

/** The wheels in a saved Wheel of Names of any age. There are none if the text is something else. @param {string} text */
export function savedWheels(text) {
  try {
    const file = JSON.parse(text);
    /** @type {any[]} */
    const configs = (file.wheelConfigs ?? [file]).map((/** @type {any} */ it) => it.wheelConfig ?? it);
    return configs.filter((config) => config.entries?.length || config.names?.length).map(wheelOf);
  } catch {
    return [];
  }
}
