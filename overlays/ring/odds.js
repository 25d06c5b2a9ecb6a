// The ring's odds table: each cell's weight, what is left of it, and its chance.

import { oddsPart } from '../shared/odds.js';
import { number, percent, t } from '../shared/audience.js';

export const odds = oddsPart((/** @type {RingView} */ view) => {
  const cells = view.cells.flatMap((cell) => cell ?? []);
  const likeliest = Math.max(...cells.map((cell) => cell.percent), 1);
  const blankCanCome = cells.some((cell) => cell.kind === 'blank' && cell.remaining !== 0);
  return {
    title: t('overlay.odds'),
    columns: [t('ring.column_cell'), t('ring.column_weight'), t('ring.column_left'), t('ring.column_chance')],
    rows: cells.map(({ name, emoji, picture, kind, weight, remaining, percent: chance }) => ({
      name,
      art: { emoji, picture },
      values: [number(weight), remaining ?? '∞', percent(chance, remaining !== 0)],
      weight: remaining === 0 ? 0 : weight,
      share: chance / likeliest,
      state: remaining === 0 ? 'out' : kind === 'blank' ? 'blank' : undefined,
    })),
    totals: [[t('ring.blank_chance'), percent(view.blank_percent, blankCanCome)]],
  };
});
