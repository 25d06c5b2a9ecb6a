// The name picker in the panel: its cards, and what the big button does in each mode.

import { rich } from '../../overlays/shared/art.js';
import { h, loadStyle } from '../../overlays/shared/dom.js';
import { t } from '../../overlays/shared/texts.js';
import { entryAction, timeLeft } from '../audience/entry.js';
import { beaconAction, beaconCard } from './beacon.js';
import { chatLine } from './chat-text.js';
import { pickerEditor } from './editor.js';
import { entrantsCard } from './entrants.js';
import { resultsCard } from './results.js';
import { settingsCard } from './settings.js';
import { openSection } from '../shared/navigation.js';

/** @import { Game } from '../shell/game.js' */

/** @param {Game} game @returns {GamePanel<PickerView, PickerDesk>} */
export function mount(game) {
  loadStyle('/assets/panel/picker/style.css');
  const entrants = entrantsCard(game);
  const settings = settingsCard(game);

  const go = async () => (await settings.wasRefused()) || game.go();
  const startAuto = async () => (await settings.wasRefused()) || game.send('auto', { on: true });

  function askForNames() {
    openSection('play');
    entrants.askForNames();
  }

  /** @param {PickerState} state @returns {Action | null} */
  function action(state) {
    const { view } = state;
    const { mode, in_drum: left } = view;
    if (view.status === 'over') return null;
    if (view.step === 'pause') return { label: t('picker.pause'), run: () => game.go() };
    const fromChat = entryAction(game);
    if (fromChat) return fromChat;
    if (view.step === 'open') return { label: t('picker.add_names'), run: askForNames };
    const byBeacon = beaconAction(state, go);
    if (byBeacon) return byBeacon;
    if (view.step === 'empty') return { label: t('picker.nobody_in'), disabled: t('picker.nobody_left') };
    if (mode === 'winners') {
      const count = view.repeats ? view.count : Math.min(view.count, left);
      return {
        label: count > 1 ? t('picker.draw_many', { count }) : t('picker.draw_winners'),
        run: go,
      };
    }
    if (mode !== 'elimination') return { label: t(`picker.draw_${mode}`), run: go };
    if (settings.isAuto()) return { label: t('picker.draw_auto'), run: startAuto };
    return {
      label: view.field.length ? t('picker.draw_elimination') : t('picker.draw_seats'),
      run: go,
    };
  }

  return {
    startsWithChat: true,
    controls: [resultsCard(game), settings.element, entrants.element, beaconCard(game)],
    action,
    status: ({ view }) => t('picker.entrants', { count: view.entrants }) + timeLeft(view),
    editor: pickerEditor,
    summary,
  };
}

/** @param {PickerState} state @returns {Summary} */
function summary({ view: { title, mode, winners, board } }) {
  const what = (/** @type {PickerRow} */ { task, group }) =>
    task ??
    (group ? t(mode === 'teams' ? 'picker.team' : 'picker.pair', { number: group }) : t('picker.bye'));
  const arranged = board.map((row, index) => ({
    place: index + 1,
    name: row.name,
    what: what(row),
    prize: null,
  }));
  const line = (/** @type {PickerWinner} */ { place, name, prize }) =>
    h('li', { value: place, 'data-won': true }, rich(name), prize && [' — ', rich(prize)]);
  return {
    node: winners.length > 0 && [h('h3', {}, t('picker.mode_winners')), h('ol', 'log', winners.map(line))],
    text: chatLine(title, mode, [...winners.map((winner) => ({ ...winner, what: '' })), ...arranged]),
  };
}
