// The wheel's odds table: what is left of each slice, and its chance.

import { percent, t } from '../shared/audience.js';
import { oddsPart } from '../shared/odds.js';

/** More would not fit beside the board. */
const ROWS_MAX = 10;

/** Slices of one name are one row, since a viewer cares only whether it comes up. @param {WheelSlice[]} slices */
function byName(slices) {
  /** @type {Map<string, WheelSlice>} */
  const rows = new Map();
  for (const slice of slices.filter(({ remaining }) => remaining !== 0)) {
    const twin = rows.get(slice.name);
    const remaining = twin?.remaining && slice.remaining && twin.remaining + slice.remaining;
    const both = twin && {
      ...twin,
      remaining: remaining ?? null,
      weight: twin.weight + slice.weight,
      percent: twin.percent + slice.percent,
    };
    rows.set(slice.name, both ?? slice);
  }
  return [...rows.values()];
}

export const odds = oddsPart((/** @type {WheelView} */ view) => {
  const all = byName(view.slices).sort((one, other) => other.weight - one.weight);
  const listed = all.length > ROWS_MAX ? all.slice(0, ROWS_MAX - 1) : all;
  const others = all.slice(listed.length);
  const hasStock = listed.some(({ remaining }) => remaining !== null);
  const chanceOfOthers = others.reduce((sum, slice) => sum + slice.percent, 0);
  return {
    title: t('overlay.odds'),
    columns: [
      t('wheel.column_slice'),
      ...(hasStock ? [t('wheel.column_left')] : []),
      t('wheel.column_chance'),
    ],
    rows: listed.map(({ name, emoji, picture, kind, weight, remaining, percent: chance }) => ({
      name,
      weight,
      art: { emoji, picture },
      values: [...(hasStock ? [remaining ?? '∞'] : []), percent(chance, true)],
      share: weight / all[0].weight,
      state: kind === 'blank' ? 'blank' : undefined,
    })),
    totals: others.length
      ? [[t('wheel.others', { count: others.length }), percent(chanceOfOthers, true)]]
      : [],
  };
});
