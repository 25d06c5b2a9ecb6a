// Fields that each stand for one of the picker's settings. A change is sent at once, so a Stream Deck press draws the same.

import { h } from '../../overlays/shared/dom.js';
import { t } from '../../overlays/shared/texts.js';
import { field, setValue, toggle } from '../shared/controls.js';
import { watch } from '../shared/live.js';
import { lines } from './modes.js';

/** @typedef {ReturnType<typeof settingsOf>} PickerFields */

/** @param {import('../shell/game.js').Game} game */
export function settingsOf(game) {
  /** The latest change, while it is on its way. @type {Promise<unknown> | undefined} */
  let sending;

  /** A refused change is put back as the server has it. @param {string} action @param {object} body */
  async function change(action, body) {
    const sent = game.send(action, body);
    sending = sent;
    if (!(await sent)) game.refresh();
    if (sending === sent) sending = undefined;
  }

  /** Calls `show` with the desk, at each change and after a refusal. @param {(desk: PickerDesk) => void} show */
  const follow = (show) =>
    watch(
      () => ({ desk: game.state.desk, refreshes: game.state.refreshes }),
      ({ desk }) => desk && show(desk),
    );

  return {
    change,
    follow,

    /** Whether a change that is on its way was refused. A press waits for it, so that it draws as the screen says. */
    wasRefused: async () => sending !== undefined && !(await sending),

    /** @param {'count' | 'teams' | 'pause_seconds' | 'keep_out_days'} key @param {number} min */
    whole(key, min) {
      const input = h('input', { type: 'number', name: key, min, step: 1, inputmode: 'numeric' });
      // What is no whole number is sent as one out of range, to be refused in words.
      input.onchange = () =>
        change('configure', { [key]: /^\d{1,9}$/.test(input.value) ? Number(input.value) : 2 ** 31 });
      follow((desk) => setValue(input, desk.settings[key]));
      return field(t(`picker.set_${key}`), input);
    },

    /** @param {string} key @param {(desk: PickerDesk) => boolean} read */
    flag(key, read) {
      const { element, set } = toggle(t(`picker.set_${key}`), (on) => change('configure', { [key]: on }));
      follow((desk) => set(read(desk)));
      return element;
    },

    tasks() {
      const area = h('textarea', { name: 'tasks', rows: 4 });
      area.onchange = () => change('configure', { tasks: lines(area.value) });
      follow((desk) => setValue(area, desk.settings.tasks.join('\n')));
      return field(t('picker.set_tasks'), area);
    },
  };
}
