// The picker's modes, as the panel offers them.

import { t } from '../../overlays/shared/texts.js';

/** @type {PickerMode[]} */
const MODES = ['winners', 'order', 'pairs', 'teams', 'tasks', 'elimination'];

/** @returns {[string, string][]} */
export const modeOptions = () => MODES.map((mode) => [mode, t(`picker.mode_${mode}`)]);

/** @param {string} mode */
export const hasWinners = (mode) => mode === 'winners' || mode === 'elimination';

/** The lines of a text box that say something. @param {string} text */
export const lines = (text) =>
  text
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);

/** Shows each element only in the modes that its `data-modes` lists. @param {Element} root @param {string} mode */
export function showForMode(root, mode) {
  for (const element of root.querySelectorAll('[data-modes]')) {
    element.toggleAttribute('hidden', !element.getAttribute('data-modes')?.split(' ').includes(mode));
  }
}

/** @template {HTMLElement} E @param {string} modes @param {E} element */
export function onlyIn(modes, element) {
  element.dataset.modes = modes;
  return element;
}
