// What the server made of a list, as the host sees it before taking it in.

import { h } from '../../overlays/shared/dom.js';
import { number, t } from '../../overlays/shared/texts.js';
import { hint, notice, table } from '../shared/controls.js';

/** The count, or the reason why there is none. @param {ListPreview} preview */
export function summary({ refusal, total, tickets }) {
  if (refusal) return notice('error', refusal.message);
  const weighted = tickets !== total && h('span', 'hint', t('import.tickets', { count: tickets }));
  return h('p', 'import-total', h('strong', {}, t('import.entrants', { count: total })), weighted);
}

/** The guesses, then each kind of row that was skipped or merged. @param {ListPreview} preview */
export function findings({ notes, rows, questions }) {
  // The last notes repeat the questions, for those who see no preview.
  const guesses = notes.slice(0, notes.length - questions.length);
  const kinds = rows.map(({ text, examples, count }) => {
    const items = examples.map((example) => h('li', {}, example));
    return h(
      'details',
      'import-rows',
      h('summary', {}, text),
      h('ul', {}, items),
      more(count - examples.length),
    );
  });
  return [guesses.map((note) => notice('advice', note)), kinds.length > 0 && h('div', {}, kinds)];
}

/** @param {ListPreview} preview */
export function firstEntrants({ entrants, total }) {
  if (total === 0) return null;
  const rows = entrants.map(({ name, weight }) => [h('bdi', {}, name), number(weight)]);
  const list = table([t('import.name_column'), t('import.weight_column')], rows);
  const scrolling = {
    class: 'import-people',
    tabindex: 0,
    role: 'group',
    'aria-label': t('import.entrants', { count: total }),
  };
  return [h('div', scrolling, list), more(total - entrants.length)];
}

/** @param {number} count */
const more = (count) => count > 0 && hint(t('import.more', { count }));
