// The picker's odds table: tickets and chance by name, or by group when the list is long.

import { ticketRule } from './chat.js';
import { oddsPart } from '../shared/odds.js';
import { number, percent, t } from '../shared/audience.js';

/** @param {PickerShare} share */
function who({ name, people, tickets_each: each }) {
  if (name !== null) return name;
  return each === null ? t('picker.others', { count: people }) : t('picker.people', { count: people });
}

/** A group's row is about each of its members, so that a viewer can read off their own chance. @param {PickerShare} share @param {number} total */
function values({ people, tickets, tickets_each: each, percent: chance }, total) {
  if (people === 1 || each === null) return [number(tickets), percent(chance, true)];
  const own = (each * 100) / total;
  const odds = own >= 1 ? percent(own) : t('picker.one_in', { count: Math.round(total / each) });
  return [t('picker.each', { count: each }), odds];
}

export const odds = oddsPart((/** @type {PickerView} */ view) => {
  const size = (/** @type {PickerShare} */ share) => share.tickets_each ?? share.tickets;
  const largest = Math.max(...view.odds.map(size), 1);
  const isGrouped = view.odds.some((share) => share.people > 1 && share.tickets_each !== null);
  const chanceOf = view.mode === 'winners' ? 'next' : view.mode === 'elimination' ? 'last' : 'first';
  const roles = view.only.map((role) => t(`picker.role_${role}`)).join(', ');
  const notes = [
    view.prize && roles && t('picker.prize_only', { prize: view.prize, roles }),
    t(`picker.chance_${chanceOf}`),
    isGrouped && t('picker.chance_each'),
    ticketRule(view.chat),
  ];
  return {
    title: t('overlay.odds'),
    columns: [t('picker.column_entrant'), t('picker.column_tickets'), t('picker.column_chance')],
    rows: view.odds.map((share) => ({
      name: who(share),
      values: values(share, view.tickets),
      weight: share.people === 1 ? share.tickets : undefined,
      share: size(share) / largest,
    })),
    totals: [[t('picker.in_drum', { count: view.in_drum }), t('picker.tickets', { count: view.tickets })]],
    note: view.odds.length ? notes.filter(Boolean).join(' ') : undefined,
  };
});
