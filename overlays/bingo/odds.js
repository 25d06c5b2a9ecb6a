// Bingo's odds table: the next ball's chance, and how near the cards are to a win.

import { oddsPart } from '../shared/odds.js';
import { number, percent, t } from '../shared/audience.js';

/** Rows for this many distances, the last of which takes in all that are further. */
const DISTANCES = 4;

/** The cards by how many balls they need, from the nearest that any card is. @param {BingoView} view */
function distances({ needs, cards }) {
  const nearest = needs.findIndex((count) => count > 0);
  return Array.from({ length: DISTANCES }, (_, step) => {
    const [need, isLast] = [nearest + step, step === DISTANCES - 1];
    const count = needs.slice(need, isLast ? undefined : need + 1).reduce((sum, each) => sum + each, 0);
    const name =
      need === 0
        ? t('bingo.odds_complete')
        : t(isLast ? 'bingo.odds_far' : 'bingo.odds_near', { count: need });
    return { name, values: [number(count)], share: count / cards };
  });
}

/** With no cards to follow: the chance of each row of the board. @param {BingoView} view */
function ranges({ balls, called, remaining }) {
  return Array.from({ length: balls / 15 }, (_, row) => {
    const left = 15 - called.filter((ball) => Math.ceil(ball / 15) === row + 1).length;
    const name = `${balls === 75 ? `${t('bingo.letters')[row]} · ` : ''}${15 * row + 1}–${15 * row + 15}`;
    return { name, values: [left, percent((100 * left) / (remaining || 1))], share: left / 15 };
  });
}

export const odds = oddsPart((/** @type {BingoView} */ view) => {
  const { remaining, cards, winning_balls: winning } = view;
  const chance = (/** @type {number} */ count) => percent((100 * count) / (remaining || 1));
  /** @type {[string, string][]} */
  const totals = [[t('bingo.odds_each', { count: remaining }), chance(Math.min(remaining, 1))]];
  if (cards && winning !== null) totals.push([t('bingo.odds_win'), chance(winning)]);
  return {
    title: t('overlay.odds'),
    columns: cards
      ? [view.stages[view.stage].name, t('bingo.odds_cards')]
      : [t('bingo.odds_next'), t('bingo.balls_left'), t('bingo.odds_chance')],
    rows: cards ? distances(view) : ranges(view),
    totals,
  };
});
