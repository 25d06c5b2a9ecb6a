// A strip of names that slows onto a result. One transform moves it, off the main thread.

import { fill, h } from '../shared/dom.js';
import { fitText } from '../shared/fit.js';
import { isCalm } from '../shared/timeline.js';
import { MARGIN_ROWS, ROLL_EASING, legibleFrom, rollNames, stepCount, stepTimes } from './roll.js';

/** @import { Timeline } from '../shared/timeline.js' */

const DIMMED = 0.4;

/** @param {string} className Its CSS sets `--row`, the height of a name. @param {PartContext['cue']} cue */
export function createRoulette(className, cue) {
  const strip = h('div', 'picker-strip');
  const light = h('div', 'gd-light picker-landed gd-display');
  const band = h('div', 'picker-band gd-tile');
  const element = h(
    'div',
    { class: `picker-roulette ${className}`, 'aria-hidden': 'true' },
    band,
    h('div', 'picker-glass', strip),
    h('div', 'picker-pointers', light),
  );

  return {
    element,

    /** @param {Timeline} timeline @param {{ reel: string[], result: string, at: number, duration: number }} spin */
    spin(timeline, { reel, result, at, duration }) {
      const steps = stepCount(duration);
      const names = rollNames({ reel, result, steps });
      const offset = (/** @type {number} */ step) =>
        `translateY(${(-100 * (MARGIN_ROWS + step + 0.5)) / names.length}%)`;
      fill(
        strip,
        names.map((name) => fitText(h('div', 'gd-display'), name)),
      );
      fill(light);
      light.style.opacity = '';
      // With less motion nothing rolls, and the strip's resting place would give the result away.
      strip.hidden = isCalm();
      strip.style.transform = offset(steps);
      timeline.play(strip, { transform: [offset(0), offset(steps)] }, { at, duration, easing: ROLL_EASING });
      const clear = legibleFrom(duration);
      timeline.play(
        strip,
        { opacity: [DIMMED, DIMMED, 1, 1], offset: [0, clear / 2, clear, 1] },
        { at, duration },
      );
      for (const atMs of stepTimes(duration)) cue('tick', at + atMs, { pitch: 1 + atMs / duration / 4 });

      timeline.at(at + duration, () => {
        fill(light, fitText(h('div'), result));
        light.style.opacity = '1';
        timeline.play(light, { opacity: [0, 1] }, { at: at + duration, duration: 160 });
      });
    },
  };
}
