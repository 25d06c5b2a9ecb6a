// Modal dialogs. Escape closes them, and focus goes back to where it was.

import { h } from '../../overlays/shared/dom.js';
import { t } from '../../overlays/shared/texts.js';
import { button, newId, whileBusy } from './controls.js';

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
    element.addEventListener('close', () => {
      element.remove();
      resolve(answer);
    }),
  );
  document.body.appendChild(element).showModal();
  // Focusing a button at its foot has scrolled a long dialog past its title.
  element.scrollTop = 0;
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

/**
 * Asks for some fields. Enter submits them. The dialog stays open, with what was typed, until `submit`
 * gives a value, which it then resolves to. After Cancel or Escape it resolves to undefined.
 * @param {object} question
 * @param {string} question.title
 * @param {Child} question.fields
 * @param {string} question.action The button's words.
 * @param {() => unknown} question.submit
 * @param {'primary' | 'danger'} [question.kind]
 * @param {boolean} [question.wide]
 */
export function ask({ title, fields, action, submit, kind = 'primary', wide = false }) {
  const go = h('button', `button ${kind}`, action);

  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    whileBusy(go, async () => {
      const answer = await submit();
      if (answer) dialog.close(answer);
    });
  }

  const cancel = button(t('panel.cancel'), () => dialog.close());
  const form = h('form', { class: 'stack', onsubmit }, fields, h('div', 'dialog-actions', cancel, go));
  const dialog = openDialog({ title, body: form, wide });
  if (document.activeElement instanceof HTMLInputElement) document.activeElement.select();
  return dialog.closed;
}
