// The public beacon in the panel: its switch, and while a lock is open its hash, its wait and the way out.

import { countDown, hashGroups } from '../../overlays/picker/lock.js';
import { fill, h } from '../../overlays/shared/dom.js';
import { t as forAudience } from '../../overlays/shared/audience.js';
import { t } from '../../overlays/shared/texts.js';
import { createTimeline } from '../../overlays/shared/timeline.js';
import { send } from '../shared/api.js';
import { copyForChat } from '../shared/clipboard.js';
import { button, field, hint, notice, row, toggle } from '../shared/controls.js';
import { ask } from '../shared/dialog.js';
import { keepList } from '../shared/list.js';
import { live, watch } from '../shared/live.js';

/** @import { Game } from '../shell/game.js' */

/** @param {PickerView} view */
const suitsBeacon = ({ mode }) => mode !== 'elimination' && mode !== 'tasks';

/** The big action, where the beacon changes it. @param {PickerState} state @param {() => unknown} draw @returns {Action | undefined} */
export function beaconAction({ view, settings }, draw) {
  if (view.lock) return { label: t('beacon.action_waiting'), disabled: t('beacon.action_locked') };
  if (!settings.beacon || view.auto || view.in_drum === 0) return undefined;
  return suitsBeacon(view)
    ? { label: t('beacon.action_lock'), run: draw }
    : { label: t('beacon.title'), disabled: t('beacon.action_wrong_mode') };
}

/** @param {Game} game */
async function cancel(game) {
  const reason = h('input', { required: true, autofocus: true });
  await ask({
    title: t('beacon.cancel_title'),
    fields: field(t('beacon.cancel_reason'), reason),
    action: t('beacon.cancel'),
    submit: () => game.send('cancel-lock', { reason: reason.value }),
  });
}

/** @param {PickerState} state */
function warnings({ view, settings }) {
  const { lock } = view;
  const trouble = live.get('beacon');
  return [
    settings.beacon && !suitsBeacon(view) && t('beacon.wrong_mode'),
    lock && trouble?.lock === lock.seq && trouble.trouble,
    lock && (settings.hidden || live.overlays.total === 0) && t('beacon.unseen'),
    (lock || settings.beacon) && live.get('beacon_clock')?.reached === false && t('beacon.unreached'),
  ].filter(Boolean);
}

/** @param {Game} game */
export function beaconSwitch(game) {
  const on = toggle(t('beacon.switch'), (beacon) =>
    send('/api/settings', { beacon }).then(() => game.refresh()),
  );
  const help = hint();
  watch(
    () => game.state,
    ({ view, settings }) => {
      on.set(settings.beacon);
      on.input.disabled = Boolean(view.lock);
      help.textContent = t('beacon.help', { count: 60 + settings.delay_seconds });
    },
  );
  return [on.element, help];
}

/** The open lock, if there is one. @param {Game} game */
export function lockPanel(game) {
  const timeline = createTimeline();
  const open = h('div', 'stack');

  /** @param {PickerLock} lock */
  function lockRows(lock) {
    const wait = h('p');
    countDown(timeline, lock.due_at, (left) =>
      fill(wait, h('b', {}, left ? `${t('beacon.decides_in')} ${left}` : t('beacon.fetching'))),
    );
    const line = forAudience('beacon.chat_line', { seq: lock.seq, hash: lock.hash, round: lock.beacon });
    const actions = row(
      button(t('panel.copy_for_chat'), () => copyForChat(line)),
      button(t('beacon.cancel'), () => cancel(game), 'danger'),
    );
    return [
      wait,
      hint(t('beacon.hash_label', { seq: lock.seq, round: lock.beacon })),
      h('code', 'row', hashGroups(lock)),
      actions,
    ];
  }

  watch(
    () => game.state.view.lock,
    (lock) => {
      timeline.clear();
      open.hidden = !lock;
      fill(open, lock && lockRows(lock));
    },
  );
  return open;
}

/** @param {Game} game */
export function beaconWarnings(game) {
  const advice = h('div', { class: 'stack', role: 'status' });
  const notices = keepList(advice, { draw: (/** @type {string} */ text) => notice('advice', text) });
  watch(
    () => warnings(game.state),
    (texts) => {
      advice.hidden = texts.length === 0;
      notices.show(texts);
    },
  );
  return advice;
}
