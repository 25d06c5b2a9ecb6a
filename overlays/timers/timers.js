// The timers that results have started: what each is, whose it is, and the time left.
// However many run, they are drawn together once a second, and nothing moves in between.

import { clockFace, leftMs, nextTick } from '../chat/countdown.js';
import { serverNow } from '../shared/clock.js';
import { changed, h } from '../shared/dom.js';
import { fitText } from '../shared/fit.js';
import { countdownOf } from './countdown.js';

const HURRY_MS = 10_000;

function createRow() {
  const name = h('div', 'gd-timer-name gd-display');
  const person = h('div', 'gd-timer-person');
  const clock = h('div', 'gd-timer-clock gd-display');
  const bar = h('i');
  const words = h('div', 'gd-timer-words', name, person);
  const element = h('div', 'gd-timer gd-sheet', words, clock, h('div', 'gd-timer-bar', bar));
  return {
    element,
    /** @param {TimerView} timer @param {number} nowMs */
    draw(timer, nowMs) {
      const countdown = countdownOf(timer);
      const left = leftMs(countdown, nowMs);
      const face = clockFace(countdown, nowMs);
      if (!changed(element, [timer, face])) return;
      const pace = left <= HURRY_MS ? 'hurry' : 'calm';
      Object.assign(element.dataset, { timer: timer.id, pace: timer.ends_at === null ? 'paused' : pace });
      clock.textContent = face;
      bar.style.transform = `scaleX(${Math.min(left / timer.length_ms, 1)})`;
      person.hidden = !timer.for;
      // The clock takes room from the words, which must then be fitted again.
      if (changed(words, [face.length, person.hidden, timer.ends_at === null])) {
        for (const box of [name, person]) changed(box, null);
      }
      fitText(name, timer.name, 0.45);
      fitText(person, timer.for ?? '', 0.6);
    },
  };
}

/**
 * Shows the `rowsMax` that end first, and a count of the rest.
 * @param {number} rowsMax @param {(element: HTMLElement | null) => void} place Told what to show, if anything.
 */
export function createTimers(rowsMax, place) {
  const more = h('div', 'gd-timers-more gd-sheet gd-display');
  const element = h('div', 'gd-timers', more);
  /** @type {Map<number, ReturnType<typeof createRow>>} */
  const rows = new Map();
  /** @type {TimerView[]} */
  let timers = [];
  let isHidden = false;
  let ticking = 0;

  function draw() {
    clearTimeout(ticking);
    const nowMs = serverNow();
    const left = (/** @type {TimerView} */ timer) => leftMs(countdownOf(timer), nowMs);
    // A timer ends on time even while the server is away.
    const live = timers.filter((timer) => !isHidden && left(timer) > 0);
    const shown = [...live].sort((a, b) => left(a) - left(b)).slice(0, rowsMax);
    place(shown.length > 0 ? element : null);
    if (shown.length === 0) return;

    for (const [id, row] of rows) {
      if (shown.some((timer) => timer.id === id)) continue;
      row.element.remove();
      rows.delete(id);
    }
    for (const timer of shown) {
      const row = rows.get(timer.id) ?? createRow();
      rows.set(timer.id, row);
      if (!row.element.parentNode) more.before(row.element);
      row.draw(timer, nowMs);
    }
    if (changed(more, live.length - shown.length)) {
      more.hidden = live.length === shown.length;
      more.textContent = `+${live.length - shown.length}`;
    }
    const first = shown.find((timer) => timer.ends_at !== null);
    if (first) ticking = window.setTimeout(draw, Math.ceil(nextTick(countdownOf(first), nowMs) - nowMs));
  }

  return {
    /** @param {StateMessage | TimersMessage} message */
    hear(message) {
      if ('timers' in message) timers = message.timers;
      if ('look' in message) isHidden = message.look.hidden;
      if (changed(element, [timers, isHidden])) draw();
    },
  };
}
