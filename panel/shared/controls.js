// The panel's controls. All are native elements with labels, so the keyboard and screen readers work.

import { h, setAttributes } from '../../overlays/shared/dom.js';

/** @import { Attributes } from '../../overlays/shared/dom.js' */

let ids = 0;
export const newId = () => `id-${++ids}`;

/** While a promise that `onclick` gives is pending, the button shows that it is working and takes no second press.
 * @param {Child} label @param {(event: MouseEvent) => unknown} onclick @param {'primary' | 'danger' | 'quiet' | Attributes} [kind] */
export function button(label, onclick, kind = {}) {
  const attributes = typeof kind === 'string' ? { class: `button ${kind}` } : kind;
  const element = h('button', { type: 'button', class: 'button', ...attributes }, label);
  element.addEventListener('click', (event) => whileBusy(element, () => onclick(event)));
  return element;
}

/** Does a button's work, unless it is still doing the last. @param {HTMLElement} element @param {() => unknown} work */
export async function whileBusy(element, work) {
  if (element.hasAttribute('aria-busy')) return;
  const outcome = work();
  if (!(outcome instanceof Promise)) return;
  // Not `disabled`, which would take the focus away.
  setAttributes(element, { 'aria-busy': 'true', 'aria-disabled': 'true' });
  await outcome.finally(() => setAttributes(element, { 'aria-busy': null, 'aria-disabled': null }));
}

/** Two presses that are no further apart than this are one double click. */
export const DOUBLE_CLICK_MS = 500;

/**
 * Makes a double click one press, for buttons that change or move when they are pressed.
 * @template {unknown[]} Args
 * @param {(...args: Args) => unknown} work
 */
export function singlePress(work) {
  let pressedAt = -Infinity;
  return (/** @type {Args} */ ...args) => {
    if (performance.now() - pressedAt < DOUBLE_CLICK_MS) return;
    pressedAt = performance.now();
    work(...args);
  };
}

/** @param {string} title @param {Child[]} children */
export const card = (title, ...children) => h('section', 'card stack', h('h2', {}, title), children);

/** Controls that stay out of sight until they are asked for. @param {string} title @param {Child[]} children */
export const fold = (title, ...children) =>
  h('details', 'fold', h('summary', {}, title), h('div', 'stack', children));

/** Controls side by side, wrapping when narrow. @param {Child[]} children */
export const row = (...children) => h('div', 'row', children);

/** @param {Child[]} children */
export const hint = (...children) => h('p', 'hint', children);

/** @param {'info' | 'advice' | 'error'} tone @param {Child[]} children */
export const notice = (tone, ...children) => h('div', { class: 'notice', 'data-tone': tone }, children);

/** @param {string} label @param {HTMLElement} control @param {string} [help] */
export function field(label, control, help) {
  control.id ||= newId();
  const helpId = newId();
  if (help) control.setAttribute('aria-describedby', helpId);
  return h(
    'div',
    'field',
    h('label', { for: control.id }, label),
    control,
    help && h('p', { class: 'hint', id: helpId }, help),
  );
}

/** @param {[value: string, label: string][]} options @param {(value: string) => unknown} onChoose */
export function select(options, onChoose) {
  const element = h(
    'select',
    {},
    options.map(([value, label]) => h('option', { value }, label)),
  );
  element.onchange = () => onChoose(element.value);
  return element;
}

/** A switch. While a promise that `onChange` gives is pending, it stays as the host has put it.
 * @param {string} label @param {(on: boolean) => unknown} onChange */
export function toggle(label, onChange) {
  const input = h('input', { type: 'checkbox', role: 'switch' });
  let changesUnderWay = 0;
  /** @type {boolean | undefined} */
  let setMeanwhile;

  /** @param {boolean} on */
  function set(on) {
    if (changesUnderWay > 0) setMeanwhile = on;
    else input.checked = on;
  }

  input.onchange = async () => {
    setMeanwhile = undefined;
    const outcome = onChange(input.checked);
    if (!(outcome instanceof Promise)) return;
    changesUnderWay++;
    await outcome.finally(() => changesUnderWay--);
    if (setMeanwhile !== undefined) set(setMeanwhile);
  };
  return { element: h('label', 'toggle', input, h('span', {}, label)), input, set };
}

/**
 * One of a few choices, as joined buttons.
 * @param {string} legend @param {[value: string, label: Child][]} options @param {(value: string) => unknown} onChoose
 */
export function choice(legend, options, onChoose, className = 'segments') {
  const name = newId();
  const inputs = options.map(([value]) =>
    h('input', { type: 'radio', name, value, onchange: () => onChoose(value) }),
  );
  const labels = options.map(([, label], index) => h('label', {}, inputs[index], h('span', {}, label)));
  return {
    element: h('fieldset', 'field', h('legend', {}, legend), h('div', className, labels)),
    /** @param {string} value */
    set: (value) => inputs.forEach((input) => (input.checked = input.value === value)),
  };
}

/** Shows the server's value, unless the host is typing there. @param {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} control @param {unknown} value */
export function setValue(control, value) {
  if (document.activeElement !== control || control instanceof HTMLSelectElement)
    control.value = String(value ?? '');
}

/** Has files dropped on `target` handed over. @param {HTMLElement} target @param {(file: File) => unknown} onFile */
export function acceptDrop(target, onFile) {
  target.addEventListener('dragover', (event) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    target.classList.add('dropping');
  });
  target.addEventListener('dragleave', () => target.classList.remove('dropping'));
  target.addEventListener('drop', (event) => {
    const file = event.dataTransfer?.files[0];
    target.classList.remove('dropping');
    if (!file) return;
    event.preventDefault();
    onFile(file);
  });
}

/** Opens the file chooser. @param {string} accept @param {(file: File) => unknown} onFile */
export function chooseFile(accept, onFile) {
  const input = h('input', { type: 'file', accept });
  input.onchange = () => input.files?.[0] && onFile(input.files[0]);
  input.click();
}

/** A table of text. Columns after the first are figures. @param {string[]} columns @param {Child[][]} rows */
export function table(columns, rows) {
  const head = h(
    'tr',
    {},
    columns.map((text) => h('th', { scope: 'col' }, text)),
  );
  const body = rows.map((cells) =>
    h(
      'tr',
      {},
      cells.map((cell) => h('td', {}, cell)),
    ),
  );
  return h('table', 'table', h('thead', {}, head), h('tbody', {}, body));
}

/** The name of whom a draw is for. Enter makes the draw. @param {string} placeholder @param {() => void} press */
export function personInput(placeholder, press) {
  const input = h('input', { name: 'for', autocomplete: 'off', placeholder });
  input.onkeydown = (event) =>
    event.key === 'Enter' && !event.isComposing && !event.repeat ? press() : undefined;
  return input;
}
