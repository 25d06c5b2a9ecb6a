// The presets folder as the panel shows it: a chooser, and the faults of files that can't be used.

import { fill, h } from '../../overlays/shared/dom.js';
import { language, t } from '../../overlays/shared/texts.js';
import { button, field, hint, notice } from '../shared/controls.js';
import { keepList } from '../shared/list.js';
import { live, watch } from '../shared/live.js';
import { openSection } from '../shared/navigation.js';
import { loadPreset } from './round.js';

/** @import { Game } from './game.js' */

/** @returns {PresetEntry[]} */
export const presetEntries = () => live.get('presets')?.presets ?? [];

/** Whether it is a bundled preset in a language that neither the host nor their viewers use. @param {PresetEntry} entry */
function isForOthers(entry) {
  const used = [language(), live.settings.audience_language];
  return entry.bundled && entry.language !== null && !used.includes(entry.language);
}

/** Presets with one title are told apart by their files. @param {PresetEntry} entry @param {PresetEntry[]} all */
function withOwnTitle(entry, all) {
  const hasTwin = all.some((other) => other !== entry && other.title === entry.title);
  return hasTwin ? { ...entry, title: `${entry.title} (${entry.id}.toml)` } : entry;
}

/** @param {Game} game */
export function presetChooser(game, label = t('panel.preset')) {
  const menu = h('select', { name: 'preset' });
  menu.onchange = async () => {
    if (!(await loadPreset(game, menu.value))) menu.value = game.state.view.preset;
  };
  watch(
    () => game.state.view.status === 'showing',
    (isShowing) => (menu.disabled = isShowing),
  );
  function choices() {
    const { preset, title } = game.state.view;
    const isListed = (/** @type {PresetEntry} */ entry) => entry.id === preset || !isForOthers(entry);
    const entries = presetEntries().filter((entry) => entry.game === game.name && isListed(entry));
    return { preset, title, entries: entries.map((entry) => withOwnTitle(entry, entries)) };
  }
  watch(choices, ({ preset, title, entries }) => {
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
  return field(label, menu);
}

/** @param {PresetEntry} entry */
function option({ id, title, error }) {
  return h(
    'option',
    { value: id, disabled: Boolean(error) },
    error ? t('panel.preset_broken', { title: title || id }) : title || id,
  );
}

/** The top bar's warning that a preset's file has a mistake. It leads to where that is explained. */
export function presetAlarm() {
  const firstBroken = () => presetEntries().find((entry) => entry.error);
  const element = button(
    t('panel.preset_alarm'),
    () => openSection('preset', firstBroken()?.game ?? undefined),
    {
      id: 'preset-alarm',
      class: 'pill',
      'data-tone': 'bad',
    },
  );
  watch(firstBroken, (entry) => (element.hidden = !entry));
  return element;
}

/** @param {Game} game */
export function presetFaults(game) {
  const element = h('div', { class: 'stack faults', role: 'alert' });
  const list = keepList(element, { key: ({ id }) => id, draw: fault });
  function broken() {
    const entries = presetEntries().filter((entry) => entry.error && (entry.game ?? game.name) === game.name);
    return entries.map((entry) => ({ ...entry, isInPlay: entry.id === game.state.view.preset }));
  }
  watch(broken, list.show);
  return element;
}

/** @param {PresetEntry & { isInPlay: boolean }} entry */
function fault({ id, error, problems, isInPlay }) {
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
