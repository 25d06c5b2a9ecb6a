// The dialog for lists that the host has saved under a name.

import { rich } from '../../overlays/shared/art.js';
import { h } from '../../overlays/shared/dom.js';
import { t } from '../../overlays/shared/texts.js';
import { button, field, hint, row } from '../shared/controls.js';
import { confirm, openDialog } from '../shared/dialog.js';
import { keepList } from '../shared/list.js';
import { watch } from '../shared/live.js';
import { toast } from '../shared/toast.js';

/** @param {import('../shell/game.js').Game} game */
export function openLists(game) {
  const input = h('input', { required: true, autocomplete: 'off' });
  const lists = h('ul', 'pager-rows');

  /** @param {Event} event */
  async function save(event) {
    event.preventDefault();
    const name = input.value.trim();
    const isTaken = game.state.desk.lists.some(
      (/** @type {{ name: string }} */ list) => list.name.toLowerCase() === name.toLowerCase(),
    );
    if (
      isTaken &&
      !(await confirm({ title: name, text: t('picker.list_overwrites'), action: t('picker.list_overwrite') }))
    )
      return;
    if (!(await game.send('save-list', { name }))) return;
    input.value = '';
    toast(t('panel.saved'));
  }

  /** @param {string} name @param {boolean} add */
  async function use(name, add) {
    const count = game.state.view.entrants;
    const question = {
      title: name,
      text: t('picker.list_replaces', { count }),
      action: t('picker.list_use'),
    };
    if ((add || count === 0 || (await confirm(question))) && (await game.send('use-list', { name, add })))
      dialog.close();
  }

  /** @param {string} name */
  async function remove(name) {
    if (await confirm({ title: name, text: t('picker.list_deletes'), action: t('picker.list_delete') }))
      await game.send('delete-list', { name });
  }

  const line = (/** @type {PickerDesk['lists'][0]} */ { name, entrants }) =>
    h(
      'li',
      {},
      h('div', 'pager-text', rich(name), hint(t('picker.entrants', { count: entrants }))),
      row(
        button(t('picker.list_use'), () => use(name, false)),
        button(t('picker.add'), () => use(name, true)),
        button(t('picker.list_delete'), () => remove(name), 'danger'),
      ),
    );
  const form = h(
    'form',
    { class: 'picker-inline', onsubmit: save },
    field(t('picker.list_save_as'), input),
    h('button', 'button primary', t('panel.save')),
  );
  const dialog = openDialog({ title: t('picker.lists'), body: [form, lists] });
  const { show } = keepList(lists, { key: ({ name }) => name, draw: line });
  const { stop } = watch(() => game.state.desk.lists, show);
  dialog.closed.then(stop);
  input.focus();
}
