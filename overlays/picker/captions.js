// What the line under the picker's window says: a small text, a large one, and a tone.

import { number, percent, t } from '../shared/audience.js';

/** @typedef {[small: string, large: string, tone?: 'idle' | 'win' | 'blank']} Caption */

/** @param {(string | false | null | undefined)[]} parts */
const joined = (...parts) => parts.filter(Boolean).join(' · ');

/** Keeps a right-to-left name from turning the words round it. @param {string} name */
const isolated = (name) => `\u2068${name}\u2069`;

/** The prize of a press in which everyone wins the same. @param {PickerResult[]} results */
export const sharedPrize = (results) =>
  results.every(({ prize }) => prize === results[0].prize) ? results[0].prize : undefined;

/** Before the round's first draw. @param {PickerView} view @returns {Caption} */
export function waiting({ status, entrants, mode, next_count: count, prize }) {
  if (status === 'over') return ['', t('overlay.thanks')];
  const coming = mode === 'winners' ? t('picker.coming_winners', { count }) : t(`picker.coming_${mode}`);
  if (prize) return [coming, prize, 'win'];
  return entrants ? ['', coming] : ['', t('picker.waiting')];
}

/** While one spin runs. @param {PickerShow} show @param {number} index @returns {Caption} */
export function spinning({ detail: { kind, spins }, count, results }, index) {
  if (kind === 'seats') return ['', t('picker.drawing_seats')];
  if (kind === 'arrangement') return ['', t('picker.shuffling')];
  const { place = 1, prize, replaces } = spins[index];
  if (count > spins.length) {
    const drawing = t('picker.drawing_many', { count });
    const shared = sharedPrize(results);
    return shared ? [drawing, shared] : ['', drawing];
  }
  const which = count > 1 && !prize && t('picker.place', { number: number(place) });
  const instead = replaces && t('picker.instead_of', { name: isolated(replaces) });
  return [joined(which, instead) || (prize ? t('picker.who_gets') : ''), prize ?? t('picker.who_wins')];
}

/** Once the show has ended. @param {PickerShow} show @param {PickerView} view @returns {Caption} */
export function revealed({ detail, results, count }, view) {
  const entrants = t('picker.entrants', { count: view.entrants });
  const extent = count > results.length ? t('picker.first_of', { shown: results.length, count }) : entrants;
  if (detail.kind === 'arrangement') return [extent, t(`picker.done_${view.mode}`), 'win'];
  if (detail.kind === 'winners' && count > 1) {
    const winners = t('picker.winners', { count });
    const shared = sharedPrize(results);
    return shared ? [joined(extent, winners), shared, 'win'] : [extent, winners, 'win'];
  }
  const winner = detail.kind === 'winners' ? detail.spins[0] : view.winners[0];
  if (winner) {
    const instead = winner.replaces && t('picker.instead_of', { name: isolated(winner.replaces) });
    const chance =
      detail.kind === 'winners' && t('picker.at_chance', { percent: percent(winner.percent ?? 0, true) });
    return [joined(instead || entrants, chance), winner.prize ?? t('picker.congratulations'), 'win'];
  }
  if (detail.kind === 'seats') return [entrants, t('picker.finalists', { count })];
  return [
    joined(t('picker.knocked_out'), t('picker.left', { count: view.in_drum })),
    results[0].name,
    'blank',
  ];
}
