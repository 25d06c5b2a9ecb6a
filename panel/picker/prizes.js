// The prize of each place, with its private note. A note is never drawn in the clear unless the host asks.

import { rich } from '../../overlays/shared/art.js';
import { fill, h } from '../../overlays/shared/dom.js';
import { t } from '../../overlays/shared/texts.js';
import { copy } from '../shared/clipboard.js';
import { button, field, hint, row, toggle } from '../shared/controls.js';
import { openDialog } from '../shared/dialog.js';

/** A masked note that copies when pressed. @param {string} note */
export const copyNote = (note) =>
  button([h('span', { 'aria-hidden': 'true' }, '••••'), t('picker.copy_note')], () => copy(note));

/** @param {PickerPrize} prize @param {number} index @param {() => void} remove */
function prizeRow(prize, index, remove) {
  const name = h('input', {
    value: prize.name,
    autocomplete: 'off',
    oninput: () => (prize.name = name.value),
  });
  // Not a password field, which a browser would offer to save or fill in.
  const note = h('input', {
    class: 'picker-note',
    autocomplete: 'off',
    spellcheck: 'false',
    oninput: () => (prize.note = note.value),
  });
  note.value = prize.note;
  return h(
    'div',
    'picker-prize',
    field(t('picker.place', { number: index + 1 }), name),
    field(t('picker.note'), note),
    row(
      button(t('picker.copy'), () => copy(prize.note)),
      button('×', remove, {
        class: 'button quiet',
        'aria-label': t('picker.remove_prize', { number: index + 1 }),
      }),
    ),
  );
}

/** @param {PickerDesk['shelf']} shelf */
function shelfList(shelf) {
  const line = (/** @type {PickerDesk['shelf'][0]} */ { prize, note, winner }) =>
    h(
      'li',
      {},
      h('div', 'pager-text', rich(prize), hint(winner ? rich(winner) : t('picker.not_given'))),
      copyNote(note),
    );
  return h(
    'details',
    {},
    h('summary', {}, t('picker.shelf')),
    h('ul', 'pager-rows', [...shelf].reverse().map(line)),
  );
}

/** @param {import('../shell/game.js').Game} game */
export function openPrizes(game) {
  /** @type {PickerDesk} */
  const desk = game.state.desk;
  const prizes = desk.prizes.length ? structuredClone(desk.prizes) : [{ name: '', note: '' }];
  const rows = h('div', 'stack');
  const draw = () =>
    fill(
      rows,
      prizes.map((prize, index) => prizeRow(prize, index, () => (prizes.splice(index, 1), draw()))),
    );

  function add() {
    prizes.push({ name: '', note: '' });
    draw();
    rows.lastElementChild?.querySelector('input')?.focus();
  }

  async function save() {
    if (
      await game.send('configure', { prizes: prizes.filter(({ name, note }) => name.trim() || note.trim()) })
    )
      dialog.close();
  }

  draw();
  const unmask = toggle(t('picker.show_notes'), (on) => rows.classList.toggle('picker-unmasked', on));
  const dialog = openDialog({
    title: t('picker.prizes'),
    wide: true,
    body: [
      hint(t('picker.note_help')),
      rows,
      row(button(t('picker.add_prize'), add), unmask.element),
      desk.shelf.length > 0 && shelfList(desk.shelf),
    ],
    actions: [button(t('panel.cancel'), () => dialog.close()), button(t('panel.save'), save, 'primary')],
  });
  rows.querySelector('input')?.focus();
}
