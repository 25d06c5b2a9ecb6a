// The pick bonus: three closed boxes. Only the chosen one ever opens, as the others never held anything.

import { art } from '../shared/art.js';
import { changed, fill, h, setAttributes } from '../shared/dom.js';
import { pop } from '../shared/effects.js';
import { fitText } from '../shared/fit.js';
import { number, t } from '../shared/audience.js';
import { createTimeline, isCalm } from '../shared/timeline.js';

/** @import { Timeline } from '../shared/timeline.js' */

export const CHOICES = [1, 2, 3];
const RATTLE_MS = 300;

/** @param {((choice: number) => void) | undefined} choose */
export function createBoxes(choose) {
  const [title, offer, time] = [
    h('div', 'reels-pick-title gd-display'),
    h('div', 'reels-pick-offer'),
    h('i'),
  ];
  const insides = CHOICES.map(() => h('div', 'reels-box-inside'));
  // Present takes a click anywhere else for the big action.
  const onclick = (/** @type {number} */ choice) =>
    choose && ((/** @type {Event} */ event) => (event.stopPropagation(), choose(choice)));
  const boxes = CHOICES.map((choice, index) =>
    h(
      choose ? 'button' : 'div',
      { class: 'reels-box gd-tile', 'data-box': choice, onclick: onclick(choice) },
      insides[index],
      h('div', 'gd-ball', choice),
    ),
  );
  const bar = h('div', 'gd-bar', time);
  const element = h(
    'div',
    { class: 'reels-pick gd-window gd-cover', hidden: true },
    title,
    h('div', 'reels-boxes', boxes),
    offer,
    bar,
  );
  const countdown = createTimeline();

  /** @param {ReelsView} view @param {string | null | undefined} person @param {number} [choice] */
  function show({ symbols }, person, choice) {
    const prizes = symbols.find((symbol) => symbol.pick)?.pick?.prizes ?? [];
    element.hidden = false;
    setAttributes(element, { 'data-chosen': Boolean(choice) });
    fitText(
      title,
      choice
        ? t('reels.box', { number: choice })
        : person
          ? t('reels.pick_for', { name: person })
          : t('reels.pick'),
      0.5,
    );
    fitText(offer, t('reels.pick_offer', { prizes: prizes.map((times) => `×${number(times)}`).join(' · ') }));
    boxes.forEach((box, index) =>
      setAttributes(box, { 'data-state': null, 'data-chosen': CHOICES[index] === choice }),
    );
    for (const inside of insides) fill(inside, art({ emoji: '🎁' }));
  }

  return {
    element,
    hide: () => void (element.hidden = true),
    destroy: countdown.clear,

    /** @param {ReelsView} view @param {Timeline} timeline @param {number} at */
    offer(view, timeline, at) {
      show(view, view.bonus?.for);
      boxes.forEach((box, index) => pop(timeline, box, at + index * 120));
    },

    /** @param {ReelsShow} picked @param {number} choice @param {ReelsView} view @param {Timeline} timeline */
    rattle({ starts_at: at, ends_at: endsAt, for: person }, choice, view, timeline) {
      show(view, person, choice);
      const transform = [0, -9, 9, 0].map((angle) => `rotate(${angle}deg)`);
      timeline.play(
        insides[choice - 1],
        { transform },
        { at, duration: RATTLE_MS, iterations: Math.floor((endsAt - at) / RATTLE_MS) },
      );
    },

    /** @param {ReelsShow} picked @param {ReelsPick} result @param {ReelsView} view @param {Timeline} timeline */
    open({ ends_at: at, for: person }, { choice, times, tier }, view, timeline) {
      show(view, person, choice);
      boxes[choice - 1].dataset.state = tier === 'none' ? 'blank' : 'on';
      fill(insides[choice - 1], fitText(h('div', 'reels-box-prize gd-display'), `×${number(times)}`, 0.3));
      pop(timeline, boxes[choice - 1], at);
    },

    /** Runs down the time until the bonus picks for itself. @param {ReelsView} view */
    update({ bonus, symbols, status }) {
      const dueAt = bonus?.step === 'pick' && status === 'ready' ? bonus.due_at : null;
      if (!changed(bar, dueAt)) return;
      countdown.clear();
      const duration = 1000 * (symbols.find((symbol) => symbol.pick)?.pick?.wait ?? 0);
      bar.style.visibility = dueAt && !isCalm() ? '' : 'hidden';
      if (dueAt)
        countdown.play(
          time,
          { transform: ['none', 'scaleX(0)'] },
          { at: dueAt - duration, duration, fill: 'both' },
        );
    },
  };
}
