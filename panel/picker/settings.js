// The card for how the next draw goes. Each change is sent at once, so a Stream Deck press draws the same.

import { h } from '../../overlays/shared/dom.js';
import { t } from '../../overlays/shared/texts.js';
import { button, card, field, notice, row, select, setValue, toggle } from '../shared/controls.js';
import { confirm } from '../shared/dialog.js';
import { watch } from '../shared/live.js';
import { speedChoice } from '../shared/speed.js';
import { lines, modeOptions, onlyIn, showForMode } from './modes.js';
import { openPrizes } from './prizes.js';

/** @import { Game } from '../shell/game.js' */

/** @param {Game} game */
export function settingsCard(game) {
  /** @type {((desk: PickerDesk) => void)[]} */
  const followers = [];
  /** The latest change, while it is on its way. @type {Promise<unknown> | undefined} */
  let sending;

  /** A refused change is put back as the server has it. @param {object} change */
  async function configure(change) {
    const sent = (sending = game.send('configure', change));
    if (!(await sent)) game.refresh();
    if (sending === sent) sending = undefined;
  }

  /** @param {'count' | 'teams' | 'pause_seconds' | 'keep_out_days'} key @param {number} min */
  function whole(key, min) {
    const input = h('input', { type: 'number', name: key, min, step: 1, inputmode: 'numeric' });
    // What is no whole number is sent as one out of range, to be refused in words.
    input.onchange = () =>
      configure({ [key]: /^\d{1,9}$/.test(input.value) ? Number(input.value) : 2 ** 31 });
    followers.push((desk) => setValue(input, desk.settings[key]));
    return field(t(`picker.set_${key}`), input);
  }

  /** @param {string} key @param {(desk: PickerDesk) => boolean} read */
  function flag(key, read) {
    const { element, set } = toggle(t(`picker.set_${key}`), (on) => configure({ [key]: on }));
    followers.push((desk) => set(read(desk)));
    return element;
  }

  const mode = select(modeOptions(), async (chosen) => {
    const { draws } = game.state.view;
    const question = {
      title: t('picker.mode_title'),
      text: t('picker.clears_results'),
      action: t('picker.mode_change'),
    };
    if (draws === 0 || (await confirm(question))) configure({ mode: chosen });
    else game.refresh();
  });
  const modeField = field(t('picker.set_mode'), mode);
  modeField.classList.add('picker-mode');
  const tasks = h('textarea', { rows: 4, onchange: () => configure({ tasks: lines(tasks.value) }) });
  const prizes = button('', () => openPrizes(game));
  const auto = toggle(t('picker.set_auto'), () => game.settle());
  const pause = button(t('picker.pause'), () => game.send('auto', { on: false }));
  const waits = notice('info', t('picker.preset_waits'));
  const keepOut = [flag('keep_out_tonight', (desk) => desk.keep_out_tonight), whole('keep_out_days', 0)];
  const repeats = [
    flag('repeats', (desk) => desk.settings.repeats),
    flag('stay_in', (desk) => desk.settings.stay_in),
  ];
  const element = card(
    t('picker.next_draw'),
    waits,
    pause,
    row(
      modeField,
      onlyIn('winners', whole('count', 1)),
      onlyIn('teams', whole('teams', 2)),
      onlyIn('elimination', whole('pause_seconds', 0)),
    ),
    onlyIn('tasks', field(t('picker.set_tasks'), tasks)),
    onlyIn('elimination', auto.element),
    onlyIn('winners elimination', prizes),
    speedChoice(),
    onlyIn(
      'winners elimination',
      h(
        'details',
        {},
        h('summary', {}, t('picker.who_can_win')),
        h(
          'div',
          'stack',
          repeats.map((it) => onlyIn('winners', it)),
          keepOut,
        ),
      ),
    ),
  );

  watch(
    () => /** @type {PickerState} */ (game.state),
    ({ view, desk }) => {
      if (!desk) return;
      // The big button rests during a show, and an automatic elimination is nearly all shows.
      pause.hidden = !view.auto;
      setValue(mode, desk.settings.mode);
      setValue(tasks, desk.settings.tasks.join('\n'));
      showForMode(element, desk.settings.mode);
      prizes.textContent = desk.prizes.length
        ? t('picker.prizes_count', { count: desk.prizes.length })
        : t('picker.prizes_add');
      waits.hidden = !desk.preset_waits;
      for (const follow of followers) follow(desk);
    },
  );

  return {
    element,
    isAuto: () => auto.input.checked,
    /** Whether a change that is on its way was refused. A press waits for it, so that it draws as the card says. */
    wasRefused: async () => sending !== undefined && !(await sending),
  };
}
