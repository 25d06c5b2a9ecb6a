// A wheel in the preset editor: how it spins, and a row for each slice with its chance.

import { h } from '../../overlays/shared/dom.js';
import { percent, t } from '../../overlays/shared/texts.js';
import { sixDigits } from '../../overlays/wheel/disc.js';
import { actionsField } from '../actions/field.js';
import { button, field, hint, row, toggle } from '../shared/controls.js';
import { SLICES_MAX, askForSlices } from './bring-in.js';

/** @import { Draft } from '../editor/draft.js' */

/** What a colour field shows while the theme chooses. */
const NO_COLOUR = '#272a36';

/** @param {Draft} draft @param {string} path */
function colourField(draft, path) {
  const input = h('input', { type: 'color', 'data-path': path });
  const clear = button('×', () => draft.set(path, null), {
    class: 'wheel-clear',
    'aria-label': t('wheel.theme_colour'),
    title: t('wheel.theme_colour'),
  });
  input.oninput = () => draft.set(path, input.value);
  draft.onChange(() => {
    input.value = sixDigits(draft.get(path) ?? NO_COLOUR);
    clear.hidden = !draft.get(path);
  });
  return h('div', 'wheel-colour', field(t('wheel.colour'), input), clear);
}

/** @param {Draft} draft @param {number} index */
function sliceRow(draft, index) {
  const path = `slices.${index}`;
  const label = t('wheel.slice', { number: index + 1 });
  const chance = h('output', { class: 'chance', 'aria-live': 'off', 'aria-label': t('wheel.chance') });
  draft.onCheck(
    (check) => (chance.value = check?.slices[index] ? percent(check.slices[index].percent, true) : '—'),
  );

  function remove() {
    draft.values.slices.splice(index, 1);
    draft.rebuild();
  }

  const element = h('div', { class: 'wheel-row', role: 'group', 'aria-label': label });
  element.append(
    draft.art(path, t('panel.art'), element),
    draft.text(`${path}.name`, t('wheel.label')),
    colourField(draft, `${path}.colour`),
    draft.number(`${path}.weight`, t('wheel.weight'), { min: 1, max: 1_000_000, placeholder: 1 }),
    draft.number(`${path}.quantity`, t('wheel.quantity'), { min: 1, max: 999, placeholder: '∞' }),
    draft.select(`${path}.kind`, t('wheel.counts'), [
      ['prize', t('wheel.counts_yes')],
      ['blank', t('wheel.counts_blank')],
    ]),
    chance,
    actionsField(draft, path),
    button('×', remove, {
      class: 'button quiet',
      'aria-label': `${t('wheel.remove')}: ${label}`,
      title: t('wheel.remove'),
    }),
  );
  return element;
}

/** @param {Draft} draft */
function pasteList(draft) {
  const replaces = toggle(t('wheel.replace'), () => {});
  return askForSlices({
    title: t('wheel.paste_list'),
    action: t('wheel.take'),
    before: replaces.element,
    take({ slices }) {
      draft.values.slices = [...(replaces.input.checked ? [] : draft.values.slices), ...slices];
      draft.rebuild();
      return true;
    },
  });
}

/** @param {Draft} draft */
export function wheelEditor(draft) {
  /** @type {object[]} */
  const slices = (draft.values.slices ??= []);
  const rows = h(
    'div',
    'wheel-rows',
    slices.map((_, index) => sliceRow(draft, index)),
  );

  function add() {
    const form = rows.closest('form');
    slices.push({ name: '' });
    draft.rebuild();
    /** @type {HTMLElement | null | undefined} */ (
      form?.querySelector(`[data-path="slices.${slices.length - 1}.name"]`)
    )?.focus();
  }

  return [
    row(
      draft.select('kind', t('wheel.kind'), [
        ['prize', t('wheel.kind_prize')],
        ['task', t('wheel.kind_task')],
      ]),
      draft.number('spin_seconds', t('wheel.spin_seconds'), { min: 2, max: 60, placeholder: 8 }),
    ),
    draft.toggle('remove_drawn', t('wheel.remove_drawn')),
    hint(t('wheel.editor_help')),
    rows,
    row(
      button(t('wheel.add'), add, { disabled: slices.length >= SLICES_MAX }),
      button(t('wheel.paste_list'), () => void pasteList(draft)),
    ),
  ];
}
