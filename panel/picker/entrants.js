// The list of entrants: bringing names in, and searching, reweighing and removing them.

import { rich } from '../../overlays/shared/art.js';
import { h } from '../../overlays/shared/dom.js';
import { platformMark, platformOf } from '../../overlays/shared/platforms.js';
import { t } from '../../overlays/shared/texts.js';
import { get } from '../shared/api.js';
import { acceptDrop, button, hint } from '../shared/controls.js';
import { watch } from '../shared/live.js';
import { createPager, searchBox } from '../shared/pager.js';
import { importControls, previewFile } from './import.js';
import { openLists } from './lists.js';

/** @import { Game } from '../shell/game.js' */

const PAGE = 8;

/** @param {Game} game @param {PickerEntrant} entrant @param {() => void} undo Draws the row again as the server has it. */
function entrantRow(game, { id, name, weight, out }, undo) {
  /** @param {string} action @param {object} body */
  const send = async (action, body) => (await game.send(action, { id, ...body })) ?? undo();
  const named = (/** @type {string} */ key) => ({
    'aria-label': t(key, { name }),
    title: t(key, { name }),
  });
  const here = h('input', { type: 'checkbox', checked: out === 'absent', ...named('picker.absent_of') });
  here.onchange = () => send('absent', { absent: here.checked });
  const tickets = h('input', {
    type: 'number',
    name: 'weight',
    class: 'picker-tickets',
    min: 1,
    step: 1,
    value: weight,
    ...named('picker.tickets_of'),
  });
  tickets.onchange = () => {
    tickets.defaultValue = tickets.value;
    send('reweigh', { weight: /^\d{1,15}$/.test(tickets.value) ? Number(tickets.value) : 0 });
  };
  const text = h(
    'div',
    { class: 'pager-text', 'data-out': out, title: name },
    rich(name),
    platformMark(platformOf(id)),
    out && hint(t(`picker.out_${out}`)),
  );
  return [
    text,
    tickets,
    here,
    button('×', () => send('remove', {}), { class: 'button quiet', ...named('picker.remove_of') }),
  ];
}

/** @param {Game} game */
export function entrantsList(game) {
  const search = searchBox(t('picker.search'), () => pager.goTo(0));
  const pager = createPager({
    size: PAGE,
    async read(offset, limit) {
      const query = new URLSearchParams({
        offset: String(offset),
        limit: String(limit),
        search: search.value,
      });
      const { total, entrants } = await get(`/api/picker/entrants?${query}`);
      return { total, rows: entrants };
    },
    key: ({ id }) => id,
    draw: (/** @type {PickerEntrant} */ entrant) => entrantRow(game, entrant, () => pager.redraw()),
    empty: () => t('picker.nobody_found'),
  });

  const name = h('input', {
    required: true,
    autocomplete: 'off',
    placeholder: t('picker.add_one'),
    'aria-label': t('picker.add_one'),
  });
  /** @param {Event} event */
  async function add(event) {
    event.preventDefault();
    const typed = name.value;
    const answer = await game.send('add', { name: typed });
    if (!answer) return;
    if (name.value === typed) name.value = '';
    search.value = '';
    pager.goTo(answer.entrants - 1);
  }

  const totals = hint();
  const bringIn = h('details', {}, h('summary', {}, t('picker.bring_in')), importControls());
  const columns = h(
    'div',
    { class: 'picker-columns', 'aria-hidden': 'true' },
    h('span', {}, t('picker.column_tickets')),
    h('span', {}, t('picker.column_absent')),
  );
  const list = h('div', 'stack', search, h('div', {}, columns, pager.element));
  const element = h(
    'div',
    'stack picker-entrants',
    totals,
    bringIn,
    h('form', { class: 'picker-inline', onsubmit: add }, name, h('button', 'button', t('picker.add'))),
    list,
    button(t('picker.lists'), () => openLists(game)),
  );
  acceptDrop(element, previewFile);

  watch(
    () => game.state.view,
    (view) => {
      const counts = [
        t('picker.entrants', { count: view.entrants }),
        view.in_drum !== view.entrants && t('picker.in_next', { count: view.in_drum }),
        t('picker.tickets', { count: view.tickets }),
      ];
      totals.textContent = counts.filter(Boolean).join(' · ');
    },
  );
  watch(
    () => game.state.view.entrants === 0,
    (isEmpty) => {
      list.hidden = isEmpty;
      totals.hidden = isEmpty;
      if (!bringIn.querySelector('textarea')?.value) bringIn.open = isEmpty;
    },
  );
  function whatChangesTheList() {
    const { view, desk } = game.state;
    return [desk?.revision, view.entrants, view.round, view.draws];
  }
  watch(whatChangesTheList, pager.refresh);

  return {
    element,
    askForNames() {
      bringIn.open = true;
      bringIn.querySelector('textarea')?.focus();
    },
  };
}
