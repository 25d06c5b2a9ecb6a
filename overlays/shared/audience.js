// Words and numbers for the audience: in their language, and the host's own wording.
// Boards take their texts from here, so that they read the same in the panel as on air.

import { pageUrl } from './address.js';
import { formatMessage, formatChance, formatsOf } from './message.js';

/** @type {{ language: string, stamp: string, texts: Record<string, string | Record<string, string>> }} */
let given = JSON.parse(document.getElementById('audience')?.textContent ?? '{}');

export const language = () => given.language;

/** Changes whenever any text may have. */
export const textsVersion = () => `${given.language}/${given.stamp}`;

/** Follows the settings without a reload, which a page on air can't risk. @param {Look} look */
export async function loadTexts(look) {
  const wanted = look.audience_language ?? look.language;
  if (wanted === given.language && look.words === given.stamp) return;
  const response = await fetch(pageUrl('/look/texts.json', { page: document.body.dataset.page ?? '' }));
  if (!response.ok) throw new Error(`The texts could not be fetched: ${response.status}`);
  given = await response.json();
  if (document.body.dataset.page !== 'panel') document.documentElement.lang = given.language;
}

/** The text of `AREA.name`, from the `overlays` folder of the locales. @param {string} key @param {Record<string, string | number>} [args] */
export function t(key, args = {}) {
  const entry = given.texts[key];
  if (entry === undefined) console.error(`There is no text for ${key} among the overlays' texts`);
  return formatMessage(entry ?? key, args, given.language);
}

/** @param {number} value */
export const number = (value) => formatsOf(given.language).number.format(value);

/** A chance to a tenth. One that is possible never reads as zero. @param {number} value */
export const percent = (value, possible = value > 0) =>
  t('overlay.percent', { value: formatChance(value, possible, given.language) });
