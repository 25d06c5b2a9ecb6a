// Balls, patterns and cards, as the overlay, the panel and the printed page all draw them.

import { withPlatform } from '../shared/platforms.js';
import * as audience from '../shared/audience.js';
import { h } from '../shared/dom.js';

const { t } = audience;

/** Which of the five colours a ball has: that of its row on the board. @param {number} number */
export const hue = (number) => (Math.floor((number - 1) / 15) % 5) + 1;

/** @param {number} index From 1 to 5. */
export const tint = (index) => `--gd-tint:var(--gd-colour-${index})`;

/** @param {number} number @param {number} balls */
export function ball(number, balls) {
  const letter = balls === 75 && h('small', {}, t('bingo.letters')[hue(number) - 1]);
  return h('div', { class: 'gd-ball bingo-ball', style: tint(hue(number)) }, letter, h('b', {}, number));
}

/** A small picture of one way of making a pattern. @param {string} cells As in the view's `shapes`. */
export function shape(cells) {
  const cell = (/** @type {string} */ mark, /** @type {number} */ index) =>
    h('i', { 'data-on': mark === '#', 'data-free': cells.length === 25 && index === 12 });
  return h('div', { class: 'bingo-shape', 'aria-hidden': 'true' }, [...cells].map(cell));
}

/** @param {BingoCard & Partial<BingoMarkedCard>} card */
export function cardGrid({ rows, marked = [], winning = [] }) {
  const isSquare = rows.length === 5;
  const letters = [...t('bingo.letters')].map((letter, index) => h('b', { style: tint(index + 1) }, letter));
  const cell = (/** @type {number | null} */ number) => {
    if (number === null) return h('span', { 'data-mark': isSquare ? 'free' : 'gap' }, isSquare && '★');
    return h(
      'span',
      { 'data-mark': (winning.includes(number) && 'won') || (marked.includes(number) && 'on') },
      number,
    );
  };
  return h(
    'div',
    { class: 'bingo-card', 'data-balls': isSquare ? 75 : 90 },
    isSquare && letters,
    rows.flat().map(cell),
  );
}

/** Whether a card has the pattern, but made it after the call that won the stage. @param {BingoMarkedCard} card @param {BingoView} view */
export function isLate({ call }, { stages, stage }) {
  const { win } = stages[stage];
  return call !== null && win !== null && call > win.call;
}

/** Whether a checked card wins, in words. @param {BingoMarkedCard} card @param {BingoView} view @param {Texts} [texts] */
export function verdict(card, view, texts = audience) {
  if (card.call === null) return texts.t('bingo.lacks', { count: card.needs });
  if (!isLate(card, view)) return texts.t('bingo.wins_on', { call: card.call });
  return texts.t('bingo.late_on', { call: card.call, won: view.stages[view.stage].win?.call ?? 0 });
}

/** The winners in one line. @param {BingoWin} win @param {Texts} [texts] */
export function winnerNames({ winners, count }, most = 3, texts = audience, tellsPlatforms = false) {
  const names = winners
    .slice(0, most)
    .map(({ name, platform }) => withPlatform(name, tellsPlatforms ? platform : null))
    .join(', ');
  return count > most ? texts.t('bingo.and_more', { names, count: count - most }) : names;
}

/** The win of the stage in play, until another ball is called. @param {BingoView} view */
export function freshWin({ stages, stage, called }) {
  const { win } = stages[stage];
  return win?.call === called.length ? win : null;
}
