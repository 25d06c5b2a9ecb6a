// The picker's fields in the preset editor.

import { h } from '../../overlays/shared/dom.js';
import { t } from '../../overlays/shared/texts.js';
import { button, field, hint, row } from '../shared/controls.js';
import { lines, modeOptions, onlyIn, showForMode } from './modes.js';
import { openPrizes } from './prizes.js';

/** @import { Draft } from '../editor/draft.js' */
/** @typedef {string | { name: string, weight: number }} Listed */

/** @param {Listed} listed */
const writeName = (listed) => (typeof listed === 'string' ? listed : `${listed.name} * ${listed.weight}`);

/** @param {string} line @returns {Listed} */
function readName(line) {
  const [, name, weight] = line.match(/^(.+) \* (\d+)$/) ?? [];
  return name ? { name, weight: Number(weight) } : line;
}

/** A list, one entry to a line. @param {Draft} draft @param {string} key @param {string} label @param {string} [help] */
function listField(draft, key, label, help) {
  const isNames = key === 'names';
  const area = h(
    'textarea',
    { rows: isNames ? 8 : 4, 'data-path': key },
    (draft.get(key) ?? []).map(writeName).join('\n'),
  );
  area.oninput = () => draft.set(key, isNames ? lines(area.value).map(readName) : lines(area.value));
  return field(label, area, help);
}

/** @param {Draft} draft @param {import('../shell/game.js').Game} game */
export function pickerEditor(draft, game) {
  const whole = (/** @type {string} */ key, /** @type {number} */ min) =>
    draft.number(key, t(`picker.set_${key}`), { min });
  const element = h(
    'div',
    'stack',
    hint(t('picker.editor_help')),
    row(
      draft.select('mode', t('picker.set_mode'), modeOptions()),
      onlyIn('winners', whole('count', 1)),
      onlyIn(
        'winners',
        draft.select('style', t('picker.style'), [
          ['roulette', t('picker.style_roulette')],
          ['wheel', t('picker.style_wheel')],
        ]),
      ),
      onlyIn('teams', whole('teams', 2)),
      onlyIn('elimination', whole('pause_seconds', 0)),
    ),
    onlyIn(
      'winners elimination',
      row(
        button(t('picker.edit_prizes'), () => openPrizes(game)),
        hint(t('picker.prizes_apart')),
      ),
    ),
    onlyIn('tasks', listField(draft, 'tasks', t('picker.set_tasks'))),
    onlyIn('winners', draft.toggle('repeats', t('picker.set_repeats'))),
    onlyIn('winners', draft.toggle('stay_in', t('picker.set_stay_in'))),
    onlyIn('winners elimination', whole('keep_out_days', 0)),
    listField(draft, 'names', t('picker.set_names'), t('picker.names_help')),
  );
  draft.onChange(() => showForMode(element, draft.get('mode') ?? 'winners'));
  return element;
}
