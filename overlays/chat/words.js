// Small pieces that the games' words for the strip and the card share.

import { t } from '../shared/audience.js';

/** A longer headline would be too small on the corner card for a phone. */
const CARD_HEADLINE_MAX = 20;

/** `sentence`, or if that is long, no more than what to type. @param {string} sentence @param {string | null | undefined} keyword */
export const brief = (sentence, keyword) =>
  keyword && sentence.length > CARD_HEADLINE_MAX ? t('strip.type', { keyword }) : sentence;

/** @param {(string | false | 0 | null | undefined)[]} parts */
export const dotted = (parts) => parts.filter(Boolean).join(' · ');

/** @param {string[]} names @param {number} total */
export const listed = (names, total) =>
  names.join(', ') + (total > names.length ? ` +${total - names.length}` : '');
