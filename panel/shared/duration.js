// Lengths of time as people say them: "90", "1:30", "10 min", "1 h 30".

import { h } from '../../overlays/shared/dom.js';
import { t } from '../../overlays/shared/texts.js';
import { toast } from './toast.js';

/** In seconds, from the longest. */
const UNITS = { hours: 3600, minutes: 60, seconds: 1 };
const LONGEST_SECONDS = 24 * UNITS.hours;
const ENGLISH = { hours: 'h hr hrs', minutes: 'm min mins', seconds: 's sec secs' };

/** The words for each unit, which the panel's language adds to. @returns {Map<string, number>} */
export function unitWords() {
  const names = /** @type {(keyof UNITS)[]} */ (Object.keys(UNITS));
  const wordsOf = (/** @type {keyof UNITS} */ name) =>
    `${ENGLISH[name]} ${t(`panel.words_${name}`)}`.split(' ');
  return new Map(names.flatMap((name) => wordsOf(name).map((word) => [word, UNITS[name]])));
}

/**
 * The seconds that a text stands for, or undefined if it can't be read. Nothing at all is 0.
 * @param {string} text
 * @param {number} bareUnit The seconds in a number that stands alone.
 * @param {Map<string, number>} words
 */
export function parseDuration(text, bareUnit, words) {
  const tidy = text.trim().toLowerCase();
  if (/^\d+(:[0-5]\d){1,2}$/.test(tidy))
    return tidy.split(':').reduce((sum, part) => sum * 60 + Number(part), 0);

  const part = /(\d+(?:[.,]\d+)?)\s*(\p{L}*)[.,]?\s*/guy;
  let seconds = 0;
  let read = 0;
  let nextUnit = bareUnit;
  for (const [whole, amount, word] of tidy.matchAll(part)) {
    const unit = word ? words.get(word) : nextUnit;
    if (!unit || unit < 1) return undefined;
    seconds += Number(amount.replace(',', '.')) * unit;
    read += whole.length;
    // In "1 h 30", the 30 is minutes.
    nextUnit = word ? unit / 60 : 0;
  }
  return read === tidy.length ? Math.round(seconds) : undefined;
}

/** @param {number} seconds */
export function formatDuration(seconds) {
  const parts = [];
  let left = seconds;
  for (const [name, unit] of Object.entries(UNITS)) {
    const count = Math.floor(left / unit);
    left -= count * unit;
    if (count > 0) parts.push(t(`panel.in_${name}`, { count }));
  }
  return parts.join(' ');
}

/**
 * A text box for a length of time, of up to a day.
 * @param {keyof UNITS} bareUnit What a number that stands alone is in.
 * @param {number} [shortest] In seconds. Nothing at all is always taken.
 */
export function durationInput(bareUnit, shortest = 1) {
  const input = h('input', { type: 'text', autocomplete: 'off', placeholder: t('panel.no_duration') });
  return {
    input,
    /** @param {number} seconds */
    show: (seconds) => (input.value = formatDuration(seconds)),
    /** What is typed, in seconds. If it can't be used, the host is told and this is undefined. */
    read() {
      const seconds = parseDuration(input.value, UNITS[bareUnit], unitWords());
      if (seconds === undefined) return void toast(t('panel.bad_duration', { text: input.value }), 'error');
      if (seconds === 0 || (seconds >= shortest && seconds <= LONGEST_SECONDS)) return seconds;
      const range = { min: formatDuration(shortest), max: formatDuration(LONGEST_SECONDS) };
      return void toast(t('panel.duration_out_of_range', range), 'error');
    },
  };
}
