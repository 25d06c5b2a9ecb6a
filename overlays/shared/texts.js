// Words and numbers in the panel's language. Boards take theirs from `audience.js`.

import { formatMessage, formatChance, formatsOf } from './message.js';

/** @type {Record<string, string | Record<string, string>>} */
const catalog = JSON.parse(document.getElementById('texts')?.textContent ?? '{}');
const code = document.documentElement.lang;

export const language = () => code;

/**
 * The text of `AREA.name`. `count` chooses the plural form, and is written with digit groups.
 * @param {string} key @param {Record<string, string | number>} [args]
 */
export function t(key, args = {}) {
  const entry = catalog[key];
  if (entry === undefined) console.error(`There is no text for ${key}`);
  return formatMessage(entry ?? key, args, code);
}

/** @param {number} value */
export const number = (value) => formatsOf(code).number.format(value);

/** A chance to a tenth. One that is possible never reads as zero. @param {number} value */
export const percent = (value, possible = value > 0) =>
  t('overlay.percent', { value: formatChance(value, possible, code) });
