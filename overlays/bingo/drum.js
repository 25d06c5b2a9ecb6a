// The glass drum and the ball that rolls out of it. The ball is blank until its show has ended.

import { changed, fill, h } from '../shared/dom.js';
import { EASE_POP, sampled } from '../shared/timeline.js';
import { ball, tint } from './pieces.js';
import { HEAP, tumbling } from './tumble.js';

/** @import { Timeline } from '../shared/timeline.js' */

/** The share of a show that the drum tumbles before the ball leaves it. */
const TUMBLE = 0.62;

/** @param {number[]} place */
const placed = ([x, y]) => ({ transform: `translate(${100 * x}%, ${100 * y}%)` });

/** @param {PartContext} context */
export function createDrum({ cue, press }) {
  const heap = HEAP.map((place, index) =>
    h('i', { style: `${tint(((index * 3) % 5) + 1)};transform:${placed(place).transform}` }),
  );
  const glass = h('div', { class: 'bingo-glass', 'aria-hidden': 'true', onclick: press }, heap);
  const [holder, ring] = [h('div', 'bingo-holder'), h('div', 'bingo-ripple')];
  return {
    element: h('div', 'bingo-drum', glass, h('div', 'bingo-cradle', ring, holder)),

    /** @param {BingoView} view @param {boolean} isRolling */
    update({ remaining, balls, last }, isRolling) {
      const shown = Math.ceil((HEAP.length * remaining) / balls);
      heap.forEach((small, index) => (small.hidden = index >= shown));
      if (!changed(holder, [isRolling, last?.ball, balls])) return;
      fill(
        holder,
        isRolling
          ? h('div', 'gd-ball bingo-ball bingo-blank', h('b', {}, '?'))
          : last && ball(last.ball, balls),
      );
    },

    /** @param {Show} show @param {Timeline} timeline */
    roll({ starts_at: at, ends_at: until }, timeline) {
      const duration = until - at;
      heap.forEach((small, index) => {
        const frames = sampled((elapsedMs) => placed(tumbling(index, elapsedMs, duration)), duration, 50);
        timeline.play(small, frames, { at, duration });
      });
      const pose = (/** @type {string} */ place, turn = 0, size = 1) =>
        `translate(${place}) rotate(${turn}deg) scale(${size})`;
      const flight = [
        { transform: pose('-108%, 0', -540, 0.15), opacity: 0 },
        { transform: pose('-104%, -6%', -500, 0.2), opacity: 1, offset: 0.06, easing: 'ease-out' },
        { transform: pose('-48%, -24%', -240, 0.66), offset: 0.45, easing: 'ease-in' },
        { transform: pose('-4%, 0', -30), offset: 0.76, easing: 'ease-out' },
        { transform: pose('0, -7%', -8), offset: 0.88, easing: 'ease-in' },
        { transform: pose('0, 0'), opacity: 1 },
      ];
      timeline.play(holder, flight, { at: at + duration * TUMBLE, duration: duration * (1 - TUMBLE) });
      for (let ms = 0; ms < duration * TUMBLE; ms += 110)
        cue('tick', at + ms, { pitch: 0.7 + ((ms * 0.0618) % 0.6) });
    },

    /** @param {number} at @param {Timeline} timeline */
    land(at, timeline) {
      timeline.play(holder, { transform: ['scale(.82)', 'none'] }, { at, duration: 420, easing: EASE_POP });
      timeline.play(
        ring,
        { transform: ['scale(.9)', 'scale(1.4)'], opacity: [1, 0] },
        { at, duration: 600, easing: 'ease-out', fill: 'none' },
      );
      cue('drop', at);
    },
  };
}
