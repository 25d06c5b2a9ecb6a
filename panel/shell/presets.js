// The presets folder as the panel shows it: a chooser, and the faults of files that can't be used.

import { changed, fill, h } from '../../overlays/shared/dom.js';
import { language, t } from '../../overlays/shared/texts.js';
import { field, hint, notice } from '../shared/controls.js';
import { live } from '../shared/live.js';
import { loadPreset } from './round.js';

/** @import { Game } from './game.js' */

/** @returns {PresetEntry[]} */
export const presetEntries = () => live.get('presets')?.presets ?? [];

/** Calls `draw` when the folder or the game changes. @param {Game} game @param {() => void} draw */
export function watchPresets(game, draw) {
  game.watch(draw);
  live.on('presets', draw);
}

/** @param {Game} game */
export function presetChooser(game) {
  const menu = h('select', { name: 'preset' });
  menu.onchange = async () => {
    if (!(await loadPreset(game, menu.value))) menu.value = game.state.view.preset;
  };
  watchPresets(game, () => {
    const { preset, title, status } = game.state.view;
    const entries = presetEntries().filter((entry) => entry.game === game.name);
    menu.disabled = status === 'showing';
    if (!changed(menu, [preset, title, entries])) return;
    const isNear = (/** @type {PresetEntry} */ entry) => (entry.language ?? language()) === language();
    const others = entries.filter((entry) => !isNear(entry));
    fill(
      menu,
      // Its file may have been deleted; the preset stays in play.
      !entries.some(({ id }) => id === preset) && h('option', { value: preset }, title || preset),
      entries.filter(isNear).map(option),
      others.length > 0 && h('optgroup', { label: t('panel.other_languages') }, others.map(option)),
    );
    menu.value = preset;
  });
  return field(t('panel.preset'), menu);
}

/** @param {PresetEntry} entry */
function option({ id, title, error }) {
  return h(
    'option',
    { value: id, disabled: Boolean(error) },
    error ? t('panel.preset_broken', { title: title || id }) : title || id,
  );
}

/** @param {Game} game */
export function presetFaults(game) {
  const element = h('div', { class: 'stack faults', role: 'alert' });
  watchPresets(game, () => {
    const { preset } = game.state.view;
    const broken = presetEntries().filter((entry) => entry.error && (entry.game ?? game.name) === game.name);
    if (changed(element, [preset, broken]))
      fill(
        element,
        broken.map((entry) => fault(entry, entry.id === preset)),
      );
  });
  return element;
}

/** @param {PresetEntry} entry @param {boolean} isInPlay */
function fault({ id, error, problems }, isInPlay) {
  const lines = problems.length
    ? problems.map(({ line, message }) => t('panel.fault_line', { line, message }))
    : [error];
  return notice(
    'error',
    h('b', {}, t('panel.fault_title', { file: `${id}.toml` })),
    h(
      'ul',
      {},
      lines.map((line) => h('li', {}, line)),
    ),
    isInPlay && hint(t('panel.fault_on_air')),
  );
}
