// The ring's eight rows in the preset editor, each with its chance as the round now stands.

import { h } from '../../overlays/shared/dom.js';
import { percent, t } from '../../overlays/shared/texts.js';
import { CELLS } from '../../overlays/ring/light.js';
import { actionsField } from '../actions/field.js';
import { hint } from '../shared/controls.js';
import { tenths } from '../shared/tenths.js';

/** @import { Draft } from '../editor/draft.js' */

/** Each row's place in a 3×3 grid, clockwise from top left. */
const PLACES = [0, 1, 2, 5, 8, 7, 6, 3];

/** @param {number} index */
const miniMap = (index) =>
  h(
    'span',
    'mini-map',
    Array.from({ length: 9 }, (_, place) => h('i', { 'data-here': place === PLACES[index] })),
  );

/** @param {Draft} draft @param {number} index */
function cellRow(draft, index) {
  const path = `cells.${index}`;
  const chance = h('output', { class: 'chance', 'aria-live': 'off', 'aria-label': t('ring.column_chance') });
  const quantity = draft.number(`${path}.quantity`, t('ring.quantity'), {
    min: 1,
    max: 999,
    placeholder: '∞',
  });
  const kind = draft.select(`${path}.kind`, t('ring.kind'), [
    ['prize', t('ring.kind_prize')],
    ['blank', t('ring.kind_blank')],
  ]);
  const input = /** @type {HTMLInputElement} */ (quantity.querySelector('input'));
  kind.addEventListener('change', () => {
    if (draft.get(`${path}.kind`) !== 'blank') return;
    input.value = '';
    draft.set(`${path}.quantity`, null);
  });
  const element = h('div', {
    class: 'cell-row',
    role: 'group',
    'aria-label': t('ring.cell', { number: index + 1 }),
  });
  element.append(
    miniMap(index),
    draft.art(path, t('panel.art'), element),
    draft.text(`${path}.name`, t('ring.name'), { placeholder: t('ring.name_placeholder') }),
    kind,
    draft.number(`${path}.weight`, t('ring.column_weight'), { min: 1, max: 1_000_000, placeholder: 1 }),
    quantity,
    chance,
    actionsField(draft, path),
  );
  return { element, chance, input };
}

/** What is out of each cell of a draft. A count goes with its name. @param {RingView} view @param {Partial<PrizeOdds>[]} cells */
function drawnByName(view, cells) {
  const folded = (name = '') => name.trim().toLowerCase();
  const unclaimed = [...view.cells.flatMap((cell) => cell ?? []), ...view.retired];
  return cells.map(({ name }) => {
    const index = unclaimed.findIndex((known) => folded(known.name) === folded(name));
    return index < 0 ? 0 : unclaimed.splice(index, 1)[0].drawn;
  });
}

/** @param {Draft} draft @param {import('../shell/game.js').Game} game */
export function ringEditor(draft, game) {
  /** @type {Partial<PrizeOdds>[]} */
  const cells = (draft.values.cells = Array.from(
    { length: CELLS },
    (_, index) => draft.values.cells?.[index] ?? { name: '' },
  ));
  const rows = cells.map((_, index) => cellRow(draft, index));
  draft.onChange(() => {
    const drawn = drawnByName(game.state.view, cells);
    const isLive = cells.map(
      (cell, index) => Boolean(cell.name?.trim()) && (cell.quantity ?? Infinity) > drawn[index],
    );
    const chances = tenths(
      cells.map((cell, index) => (isLive[index] ? Math.max(0, Math.floor(cell.weight ?? 1)) || 0 : 0)),
    );
    rows.forEach(({ chance, input }, index) => {
      const { name, quantity } = cells[index];
      chance.value = isLive[index]
        ? percent(chances[index] / 10, true)
        : name?.trim()
          ? t('ring.sold_out')
          : '—';
      input.min = String(Math.max(1, drawn[index]));
      input.setCustomValidity(
        (quantity ?? Infinity) < drawn[index] ? t('ring.below_drawn', { count: drawn[index] }) : '',
      );
    });
  });
  return [
    hint(t('ring.editor_help')),
    h(
      'div',
      'cell-rows',
      rows.map((row) => row.element),
    ),
  ];
}
