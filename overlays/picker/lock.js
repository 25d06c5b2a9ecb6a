// The wait for the public beacon: the lock's whole hash, for viewers to keep, under a countdown.

import { clockFace, nextTick } from '../chat/countdown.js';
import { serverNow } from '../shared/clock.js';
import { fill, h } from '../shared/dom.js';
import { fitText } from '../shared/fit.js';
import { t } from '../shared/audience.js';
import { createTimeline } from '../shared/timeline.js';

const TICKING_SECONDS = 5;

/** Calls `tell` with the time left, as `1:05`, now and as it changes, and at the end with nothing.
 * @param {import('../shared/timeline.js').Timeline} timeline @param {number} dueAt @param {(left: string) => void} tell */
export function countDown(timeline, dueAt, tell) {
  const [timer, now] = [{ ends_at: dueAt, length_ms: 0 }, serverNow()];
  if (now >= dueAt) return tell('');
  tell(clockFace(timer, now));
  timeline.at(nextTick(timer, now) + 1, () => countDown(timeline, dueAt, tell));
}

/** In groups of eight, which can be read off a screen. @param {PickerLock} lock */
export const hashGroups = ({ hash }) => (hash.match(/.{8}/g) ?? []).map((group) => h('span', {}, group));

/** @param {PartContext['cue']} cue */
export function createLockScreen(cue) {
  const [heading, clock, label] = ['heading', 'clock gd-display', 'label gd-muted'].map((name) =>
    h('div', `picker-lock-${name}`),
  );
  const [bar, hash] = [h('i'), h('div', 'picker-lock-hash')];
  const element = h(
    'div',
    'picker-lock gd-bare',
    heading,
    clock,
    h('div', 'picker-lock-bar', bar),
    label,
    h('div', 'gd-tile', hash),
  );
  const timeline = createTimeline();
  let shown = '';

  /** @param {PickerLock} lock */
  function start(lock) {
    const { locked_at: at, due_at: dueAt } = lock;
    fitText(label, t('beacon.hash_label', { seq: lock.seq, round: lock.beacon }));
    fill(hash, hashGroups(lock));
    countDown(timeline, dueAt, (left) => {
      fitText(heading, t(left ? 'beacon.decides_in' : 'beacon.fetching'));
      clock.textContent = left || '0:00';
      // A step a second, with no animation: a long stream delay makes this last a quarter of an hour.
      bar.style.transform = `scaleX(${Math.max(0, dueAt - serverNow()) / (dueAt - at)})`;
    });
    timeline.at(dueAt - (TICKING_SECONDS + 1) * 1000, () => {
      for (let second = TICKING_SECONDS; second > 0; second--) cue('tick', dueAt - second * 1000);
    });
  }

  return {
    element,
    /** @param {PickerLock | undefined} lock */
    update(lock) {
      if ((lock?.hash ?? '') === shown) return;
      shown = lock?.hash ?? '';
      timeline.clear();
      if (lock) start(lock);
    },
    destroy: timeline.clear,
  };
}
