// What a result does: pop, shake and confetti. Each is a function of the time since it began.

import { serverNow } from './clock.js';
import { h } from './dom.js';
import { EASE_POP, createTimeline, isCalm, sampled } from './timeline.js';

/** @import { Timeline } from './timeline.js' */

export const CELEBRATION_MS = 2000;
/** Confetti repaints the whole board, so it moves 30 times a second and no more. */
export const CELEBRATION_STEPS = 'steps(60)';
const CONFETTI_PIECES = 44;

/** @param {Timeline} timeline @param {Element} element @param {number} at */
export function pop(timeline, element, at) {
  const keyframes = { transform: ['scale(.5)', 'scale(1)'], opacity: [0, 1] };
  timeline.play(element, keyframes, { at, duration: 450, easing: EASE_POP });
}

/** @param {Timeline} timeline @param {Element} element @param {number} at */
export function shake(timeline, element, at) {
  const transform = [0, -10, 9, -6, 3, 0].map((x) => `translateX(${x}px)`);
  timeline.play(element, { transform }, { at, duration: 450, easing: 'ease-out' });
}

/**
 * Throws confetti up and outwards from the sides of `host`, which must be positioned, so that the
 * middle stays readable. It does nothing if its time has passed.
 * @param {Timeline} timeline @param {HTMLElement} host @param {number} at
 */
export function confetti(timeline, host, at, pieces = CONFETTI_PIECES) {
  if (isCalm() || serverNow() > at + CELEBRATION_MS) return;
  const { offsetWidth: width, offsetHeight: height } = host;
  const layer = host.appendChild(h('div', 'gd-confetti'));
  const flight = createTimeline();
  flight.onClear(() => layer.remove());
  for (let index = 0; index < pieces; index++) {
    // Irrational steps scatter evenly, and the same on every page.
    const [reach, lift, spin] = [0.7549, 0.5698, 0.618].map(
      (step) => (((index >> 1) + 50 * (index % 2)) * step + (at % 97) / 97) % 1,
    );
    const side = index % 2 ? 1 : -1;
    const frame = (/** @type {number} */ elapsedMs) => {
      const time = elapsedMs / CELEBRATION_MS;
      const burst = 1 - Math.exp(-6 * time);
      const x =
        width * (0.5 + side * (0.44 - burst * (0.32 * reach - 0.06))) + 14 * Math.sin(9 * time + index);
      const y = height * (0.8 - burst * (0.18 + 0.68 * lift) + 0.42 * time * time);
      const turn = `rotate(${(spin - 0.5) * 900 * time + index * 40}deg) scaleY(${0.7 + 0.3 * Math.cos(14 * time + index)})`;
      return { transform: `translate(${x}px, ${y}px) ${turn}`, opacity: Math.min(1, 5 * (1 - time)) };
    };
    const keyframes = sampled(frame, CELEBRATION_MS, 80);
    flight.play(layer.appendChild(h('i')), keyframes, {
      at,
      duration: CELEBRATION_MS,
      easing: CELEBRATION_STEPS,
      fill: 'none',
    });
  }
  timeline.at(at + CELEBRATION_MS, flight.clear);
  timeline.onClear(flight.clear);
}
