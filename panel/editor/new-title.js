// The title of a preset that "Save as" makes. It differs from every other of its game.

import { h } from '../../overlays/shared/dom.js';
import { t } from '../../overlays/shared/texts.js';
import { field } from '../shared/controls.js';
import { presetEntries } from '../shell/presets.js';

/** @param {string} game @param {string} wanted It is numbered if it is taken. */
export function titleField(game, wanted) {
  const plain = (/** @type {string} */ title) => title.trim().toLowerCase();
  const isTaken = (/** @type {string} */ title) =>
    presetEntries().some((entry) => entry.game === game && plain(entry.title ?? '') === plain(title));
  let offered = wanted;
  for (let number = 2; isTaken(offered); number++) offered = `${wanted} ${number}`;

  const input = h('input', { value: offered, required: true, autofocus: true });
  input.oninput = () => input.setCustomValidity(isTaken(input.value) ? t('panel.title_taken') : '');
  return { input, element: field(t('panel.preset_title'), input) };
}
