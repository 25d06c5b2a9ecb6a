// A preset being edited: its values as the file's keys, and fields bound to paths such as `cells.0.name`.

import { h } from '../../overlays/shared/dom.js';
import { field, select, toggle } from '../shared/controls.js';
import { artField } from './art-field.js';

/** @import { Attributes } from '../../overlays/shared/dom.js' */
/** @typedef {Attributes & { help?: string }} FieldOptions Anything but `help` is an attribute of the input. */

export class Draft {
  /** @type {Set<() => void>} */
  #onChange = new Set();
  /** @type {Set<(check: any) => void>} */
  #onCheck = new Set();
  #frame;
  /** What is put here stays in sight beside Save, however far the fields scroll. */
  pinned = h('div', 'stack');

  /** @param {any} values @param {{ edited: () => void, rebuild: () => void }} frame */
  constructor(values, frame) {
    this.values = values;
    this.#frame = frame;
  }

  /** @param {string} path */
  get(path) {
    return path.split('.').reduce((value, step) => value?.[step], this.values);
  }

  /** Null leaves the key out of the file. @param {string} path @param {unknown} value */
  set(path, value) {
    const steps = path.split('.');
    const last = /** @type {string} */ (steps.pop());
    steps.reduce((parent, step) => (parent[step] ??= {}), this.values)[last] = value;
    this.changed();
  }

  /** Call after changing `values` directly. */
  changed() {
    this.#frame.edited();
    this.refresh();
  }

  /** Call after adding, removing or moving rows in `values`: the fields are built anew. */
  rebuild() {
    this.#frame.edited();
    this.#frame.rebuild();
  }

  /** Calls `listener` now, after each edit, and when the game's state changes. @param {() => void} listener */
  onChange(listener) {
    this.#onChange.add(listener);
    listener();
  }

  /** Calls `listener` with the server's figures for the draft, or null while it has problems. @param {(check: any) => void} listener */
  onCheck(listener) {
    this.#onCheck.add(listener);
  }

  refresh() {
    for (const listener of this.#onChange) listener();
  }

  /** @param {any} check */
  checked(check) {
    for (const listener of this.#onCheck) listener(check);
  }

  /** @param {string} path @param {string} label @param {FieldOptions} [options] */
  text(path, label, options = {}) {
    return this.#input(path, label, options, (input) => input.value);
  }

  /** An empty field leaves the key out. @param {string} path @param {string} label @param {FieldOptions} [options] */
  number(path, label, options = {}) {
    // What is no number goes to the server as text, to be refused in words rather than read as empty.
    const read = (/** @type {HTMLInputElement} */ input) =>
      input.validity.badInput ? '?' : input.value === '' ? null : Number(input.value);
    return this.#input(path, label, { type: 'number', ...options }, read);
  }

  /** The first option stands for a key that is left out. @param {string} path @param {string} label @param {[any, string][]} options */
  select(path, label, options) {
    const menu = select(
      options.map(([value, text]) => [String(value), text]),
      () => this.set(path, options[menu.selectedIndex][0]),
    );
    menu.value = String(this.get(path) ?? options[0][0]);
    menu.dataset.path = path;
    return field(label, menu);
  }

  /** @param {string} path @param {string} label */
  toggle(path, label, byDefault = false) {
    const { element, input, set } = toggle(label, (on) => this.set(path, on));
    set(this.get(path) ?? byDefault);
    input.dataset.path = path;
    return element;
  }

  /** The `emoji` and `picture` of the table at `path`. A picture can be dropped on it, or on `dropZone`. @param {string} path @param {string} label @param {HTMLElement} [dropZone] */
  art(path, label, dropZone) {
    return artField(this, path, label, dropZone);
  }

  /** @param {string} path @param {string} label @param {FieldOptions} options @param {(input: HTMLInputElement) => unknown} read */
  #input(path, label, { help, ...attributes }, read) {
    const input = h('input', {
      value: this.get(path),
      'data-path': path,
      autocomplete: 'off',
      ...attributes,
    });
    input.oninput = () => this.set(path, read(input));
    return field(label, input, help);
  }
}
