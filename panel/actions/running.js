// What results have set going: timers, what is switched in OBS, and the actions that failed or came late.

import { clockFace } from '../../overlays/chat/countdown.js';
import { serverNow } from '../../overlays/shared/clock.js';
import { fill, h, loadStyle } from '../../overlays/shared/dom.js';
import { t } from '../../overlays/shared/texts.js';
import { countdownOf } from '../../overlays/timers/countdown.js';
import { send } from '../shared/api.js';
import { button, card, hint, notice, row } from '../shared/controls.js';
import { keepList } from '../shared/list.js';
import { live, watch } from '../shared/live.js';
import { describe } from './words.js';

const EXTEND_SECONDS = 60;

loadStyle('/assets/panel/actions/style.css');

/** @returns {TimerView[]} */
const timers = () => live.get('timers')?.timers ?? [];
/** @returns {ObsHold[]} */
const holds = () => live.get('obs_switches')?.holds ?? [];
/** @returns {string | null} */
const switchProblem = () => live.get('obs_switches')?.problem ?? null;
/** @returns {ActionJob[]} */
const troubled = () =>
  live.get('actions')?.actions.filter((/** @type {ActionJob} */ job) => job.problem) ?? [];
/** @returns {number} */
const leftOut = () => live.get('actions')?.left_out ?? 0;

/** A sentence for the top bar, if an action needs the host. */
export function actionsAlarm() {
  if (switchProblem()) return t('actions.alarm_switched');
  return troubled().length > 0 ? t('actions.alarm_failed', { count: troubled().length }) : undefined;
}

/** It ticks for as long as it is on the page. @param {ChatTimer} countdown */
function clock(countdown) {
  const element = h('span', 'action-clock', clockFace(countdown, serverNow()));
  const ticking = setInterval(() => {
    if (element.isConnected) element.textContent = clockFace(countdown, serverNow());
    else clearInterval(ticking);
  }, 1000);
  return element;
}

/** @param {string} title @param {(string | null)[]} details */
const words = (title, ...details) =>
  h('div', {}, h('strong', {}, title), hint(details.filter(Boolean).join(' · ')));

/** @param {TimerView} timer */
function timerRow(timer) {
  const press = (/** @type {string} */ command, body = {}) =>
    button(t(`actions.timer_${command}`), () => send(`/api/timers/${timer.id}/${command}`, body));
  const buttons = row(
    press(timer.ends_at === null ? 'resume' : 'pause'),
    press('extend', { seconds: EXTEND_SECONDS }),
    press('cancel'),
  );
  return h(
    'li',
    { 'data-timer': timer.id },
    words(timer.name, timer.for),
    clock(countdownOf(timer)),
    buttons,
  );
}

/** @param {ObsHold} hold */
function holdRow({ id, name, action, since, ends_at: endsAt }) {
  const back = button(t('actions.switch_back'), () => send('/api/obs/switch-back', { id }));
  return h(
    'li',
    {},
    words(describe(action), name),
    clock({ ends_at: endsAt, length_ms: endsAt - since }),
    row(back),
  );
}

/** @param {ActionJob} job */
function jobRow({ id, name, for: person, action, state, problem }) {
  const isListed = state === 'listed';
  const buttons = row(
    button(t('actions.run_now'), () => send('/api/actions/run', { id })),
    button(t('actions.dismiss'), () => send('/api/actions/dismiss', { id }), 'quiet'),
  );
  const said = notice(isListed ? 'error' : 'advice', problem, !isListed && ` ${t('actions.retrying')}`);
  return h('li', { 'data-state': state }, words(describe(action), name, person), isListed && buttons, said);
}

/** @template {{ id: unknown }} Item @param {() => Item[]} pick @param {(item: Item) => Element} draw */
function liveList(pick, draw) {
  const list = keepList(h('ul', 'action-list'), { key: (/** @type {Item} */ item) => item.id, draw });
  watch(pick, list.show);
  return list.element;
}

/** It is hidden while there is nothing to tell. */
export function runningCard() {
  const stuck = h('div', 'stack');
  watch(switchProblem, (problem) => {
    const giveUp = button(t('actions.give_up'), () => send('/api/obs/give-up'), 'quiet');
    fill(stuck, problem && [notice('error', t('actions.stuck'), ' ', problem), row(giveUp)]);
  });
  const more = h('div', 'stack');
  watch(
    () => ({ count: leftOut(), listed: troubled().filter(({ state }) => state === 'listed').length }),
    ({ count, listed }) => {
      const dismiss = button(t('actions.dismiss_all'), () => send('/api/actions/dismiss'), 'quiet');
      fill(
        more,
        count > 0 && notice('error', t('actions.left_out', { count })),
        (count > 0 || listed > 1) && row(dismiss),
      );
    },
  );
  const element = card(
    t('actions.running'),
    liveList(timers, timerRow),
    liveList(holds, holdRow),
    stuck,
    liveList(troubled, jobRow),
    more,
  );
  element.classList.add('actions-running');
  watch(
    () => timers().length + holds().length + troubled().length + leftOut() > 0,
    (hasNews) => (element.hidden = !hasNews),
  );
  return element;
}
