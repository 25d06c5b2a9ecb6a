// Words and numbers in the host's language.

import { formatMessage } from './message.js';

/** @type {Record<string, string | Record<string, string>>} */
let catalog = JSON.parse(document.getElementById('texts')?.textContent ?? '{}');
let formats = formatsFor(document.documentElement.lang);

/** @param {string} code */
function formatsFor(code) {
  return {
    code,
    number: new Intl.NumberFormat(code),
    tenths: new Intl.NumberFormat(code, { minimumFractionDigits: 1, maximumFractionDigits: 1 }),
  };
}

export const language = () => formats.code;

/** Changes language without a reload, which a page on air can't risk. @param {string} code */
export async function setLanguage(code) {
  if (code === formats.code) return;
  catalog = await (await fetch(`/assets/locales/${code}.json`)).json();
  formats = formatsFor(code);
  document.documentElement.lang = code;
}

/**
 * The text of `AREA.name`. `count` chooses the plural form, and is written with digit groups.
 * @param {string} key @param {Record<string, string | number>} [args]
 */
export function t(key, args = {}) {
  const entry = catalog[key];
  if (entry === undefined) console.error(`There is no text for ${key}`);
  return formatMessage(entry ?? key, args, formats.code);
}

/** @param {number} value */
export const number = (value) => formats.number.format(value);

/** A chance to a tenth. One that is possible never reads as zero. @param {number} value */
export function percent(value, possible = value > 0) {
  return possible && value < 0.05 ? `<${formats.tenths.format(0.1)}%` : `${formats.tenths.format(value)}%`;
}
