// Editor fields for the lists in a reels preset, typed as text.

import { h } from '../../overlays/shared/dom.js';
import { field } from '../shared/controls.js';

/** @import { Draft } from '../editor/draft.js' */

/** What is no number stays text, for the server to refuse in words. @param {string} text */
export const numbersIn = (text) =>
  text
    .split(/[\s,;]+/)
    .filter(Boolean)
    .map((word) => (/^\d+$/.test(word) ? Number(word) : word));

/**
 * @template T
 * @param {Draft} draft @param {string} path @param {string} label
 * @param {{ read: (text: string) => unknown, write: (value: T) => string, rows?: number, help?: string }} format
 */
export function listField(draft, path, label, { read, write, rows, help }) {
  const attributes = { 'data-path': path, autocomplete: 'off', spellcheck: 'false' };
  const input = rows ? h('textarea', { ...attributes, rows }) : h('input', attributes);
  input.oninput = () => draft.set(path, read(input.value));
  // Other fields may change the same list.
  draft.onChange(() => document.activeElement !== input && (input.value = write(draft.get(path) ?? [])));
  return field(label, input, help);
}

/** @param {Draft} draft @param {string} path @param {string} label */
export const numberList = (draft, path, label) =>
  listField(draft, path, label, {
    read: numbersIn,
    write: (/** @type {number[]} */ list) => list.join(', '),
  });

/** A labelled group of short fields. @param {string} legend @param {Child[]} fields */
export const group = (legend, ...fields) =>
  h('fieldset', 'field reels-group', h('legend', {}, legend), h('div', {}, fields));
