// The name picker in the panel: its screen, and what the big button does in each mode.

import { rich } from '../../overlays/shared/art.js';
import { h, loadStyle } from '../../overlays/shared/dom.js';
import { t } from '../../overlays/shared/texts.js';
import { entryAction, timeLeft } from './chat/entry.js';
import { openSection } from '../shared/navigation.js';
import { beaconAction } from './beacon.js';
import { chatLine } from './chat-text.js';
import { pickerEditor } from './editor.js';
import { presentControls } from './next-draw.js';
import { drawAgain, keepingOut } from './rounds.js';
import { createScreen } from './screen.js';
import { settingsOf } from './settings.js';

/** @import { Game } from '../shell/game.js' */

/** @param {Game} game @returns {GamePanel<PickerView, PickerDesk>} */
export function mount(game) {
  loadStyle('/assets/panel/picker/style.css');
  const settings = settingsOf(game);
  const screen = createScreen(game, settings);

  const go = async () => (await settings.wasRefused()) || game.go();
  const startAuto = async () => (await settings.wasRefused()) || game.send('auto', { on: true });

  function askForNames() {
    openSection('play');
    screen.askForNames();
  }

  /** @param {PickerState} state @returns {Action | null} */
  function action(state) {
    const { view } = state;
    const { mode } = view;
    if (view.status === 'over') return null;
    if (view.step === 'pause') return { label: t('picker.pause'), run: () => game.go() };
    const fromChat = entryAction(game);
    if (fromChat) return fromChat;
    if (view.step === 'open') return { label: t('picker.add_names'), run: askForNames };
    if (view.step === 'all_winners') return { label: t('picker.show_all'), run: () => game.go() };
    if (view.step === 'sold_out' && view.closing) {
      return { label: t('picker.hide_all'), run: () => game.send('all-winners', { on: false }) };
    }
    if (view.step === 'sold_out')
      return { label: t('picker.no_prize_left'), disabled: t('picker.all_given') };
    const byBeacon = beaconAction(state, go);
    if (byBeacon) return byBeacon;
    if (view.step === 'empty') {
      const why = view.only.length ? t('picker.nobody_for_prize') : t('picker.nobody_left');
      return { label: t('picker.nobody_in'), disabled: why };
    }
    if (mode === 'winners') return { label: drawLabel(state), run: go };
    if (mode !== 'elimination') return { label: t(`picker.draw_${mode}`), run: go };
    if (screen.isAuto()) return { label: t('picker.draw_auto'), run: startAuto };
    return {
      label: view.field.length ? t('picker.draw_elimination') : t('picker.draw_seats'),
      run: go,
    };
  }

  return {
    startsWithChat: true,
    controls: [],
    screen: screen.layOut,
    presentControls: presentControls(game, settings),
    loadFields: () => keepingOut(game),
    startOver: () => drawAgain(game),
    action,
    status: ({ view }) => t('picker.entrants', { count: view.entrants }) + timeLeft(view),
    editor: (draft) => pickerEditor(draft, game),
    summary,
  };
}

/** It names the prize if all who are drawn get the same. @param {PickerState} state */
function drawLabel({ view, desk }) {
  const count = view.repeats ? view.next_count : Math.min(view.next_count, view.in_drum);
  const words = count > 1 ? t('picker.draw_many', { count }) : t('picker.draw_winners');
  const next = desk?.next_prize ?? null;
  const isOnePrize = desk && next !== null && desk.prizes_left[next] >= count;
  return isOnePrize ? `${words}: ${view.prize}` : words;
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
