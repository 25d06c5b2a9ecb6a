// Modal dialogs. Escape closes them, and focus goes back to where it was.

import { h } from '../../overlays/shared/dom.js';
import { t } from '../../overlays/shared/texts.js';
import { button, field, newId } from './controls.js';

/**
 * Opens a dialog. `closed` resolves to what `close` was given, or to undefined after Escape.
 * @param {{ title: string, body: Child, actions?: Child, wide?: boolean }} content
 */
export function openDialog({ title, body, actions, wide = false }) {
  const id = newId();
  /** @type {any} */
  let answer;
  const close = (/** @type {unknown} */ value = undefined) => {
    answer = value;
    element.close();
  };
  const cross = h(
    'button',
    { type: 'button', class: 'button quiet', 'aria-label': t('panel.close'), onclick: () => close() },
    '×',
  );
  const element = h(
    'dialog',
    { class: wide ? 'dialog wide' : 'dialog', 'aria-labelledby': id },
    h('div', 'dialog-head', h('h2', { id }, title), cross),
    h('div', 'stack', body),
    actions && h('div', 'dialog-actions', actions),
  );
  /** @type {Promise<any>} */
  const closed = new Promise((resolve) =>
    element.addEventListener('close', () => (element.remove(), resolve(answer))),
  );
  document.body.appendChild(element).showModal();
  return { element, close, closed };
}

/** Asks before a loss. `text` names it, and the safe choice has the focus. @param {{ title: string, text: string, action: string }} question */
export async function confirm({ title, text, action }) {
  const actions = [
    button(t('panel.cancel'), () => dialog.close(), { autofocus: true }),
    button(action, () => dialog.close(true), 'danger'),
  ];
  const dialog = openDialog({ title, body: h('p', {}, text), actions });
  return (await dialog.closed) === true;
}

/** A dialog of fields. It stays open, with what was typed, until `submit` gives a value, which it then resolves to.
 * @param {string} title @param {Child} fields @param {string} action @param {() => Promise<any>} submit */
export function formDialog(title, fields, action, submit, kind = 'primary') {
  const go = h('button', `button ${kind}`, action);
  const onsubmit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    go.disabled = true;
    const value = await submit().finally(() => (go.disabled = false));
    if (value) dialog.close(value);
  };
  const actions = h(
    'div',
    'dialog-actions',
    button(t('panel.cancel'), () => dialog.close()),
    go,
  );
  const dialog = openDialog({ title, body: h('form', { class: 'stack', onsubmit }, fields, actions) });
  return dialog.closed;
}

/** Asks for a line of text. @param {{ title: string, label: string, value?: string, action: string }} question @returns {Promise<string | undefined>} */
export function ask({ title, label, value = '', action }) {
  const input = h('input', { value, required: true, autofocus: true });
  const onsubmit = (/** @type {Event} */ event) => (event.preventDefault(), dialog.close(input.value));
  const actions = h(
    'div',
    'dialog-actions',
    button(t('panel.cancel'), () => dialog.close()),
    h('button', 'button primary', action),
  );
  const dialog = openDialog({
    title,
    body: h('form', { class: 'stack', onsubmit }, field(label, input), actions),
  });
  input.select();
  return dialog.closed;
}
