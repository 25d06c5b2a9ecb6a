// A strip of names that slows onto a result. One transform moves it, off the main thread.

import { rich } from '../shared/art.js';
import { fill, h } from '../shared/dom.js';
import { fitText } from '../shared/fit.js';
import { isCalm } from '../shared/timeline.js';
import { avatar } from './avatar.js';
import { MARGIN_ROWS, ROLL_EASING, legibleFrom, rollNames, stepCount, stepTimes } from './roll.js';

/** @import { Timeline } from '../shared/timeline.js' */
/** @import { Colours } from './avatar.js' */

const DIMMED = 0.4;
/** The share of a spin after which the picture closes in on the middle name. */
const CLOSING_FROM = 0.45;

/** A passing name is sized by its length, since a long spin has too many to measure. @param {string} name @param {Colours} colours */
function passing(name, colours) {
  const text = h('div', { class: 'picker-line', style: `--length:${name.length}` }, rich(name));
  return h('div', 'gd-display', avatar(name, colours), text);
}

/** @param {string} className Its CSS sets `--row`, the height of a name. @param {PartContext['cue']} cue */
export function createRoulette(className, cue) {
  const strip = h('div', 'picker-strip');
  const light = h('div', 'gd-light picker-landed gd-display');
  const band = h('div', 'picker-band gd-tile');
  const glass = h('div', 'picker-glass', strip);
  const shades = [h('div', 'picker-shade'), h('div', 'picker-shade')];
  const element = h(
    'div',
    { class: `picker-roulette ${className}`, 'aria-hidden': 'true' },
    band,
    glass,
    shades,
    h('div', 'picker-pointers', light),
  );

  return {
    element,

    /** @param {Timeline} timeline @param {{ reel: string[], result: string, at: number, duration: number, colours: Colours }} spin */
    spin(timeline, { reel, result, at, duration, colours }) {
      const steps = stepCount(duration);
      const names = rollNames({ reel, result, steps });
      const offset = (/** @type {number} */ step) =>
        `translateY(${(-100 * (MARGIN_ROWS + step + 0.5)) / names.length}%)`;
      fill(
        strip,
        names.map((name) => passing(name, colours)),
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
      const closing = {
        at: at + duration * CLOSING_FROM,
        duration: duration * (1 - CLOSING_FROM),
        easing: 'ease-in-out',
      };
      shades.forEach((shade, index) => {
        const open = `translateY(${index ? 100 : -100}%)`;
        timeline.play(shade, { transform: [open, 'none'] }, closing);
      });
      for (const atMs of stepTimes(duration)) cue('tick', at + atMs, { pitch: 1 + atMs / duration / 4 });

      timeline.at(at + duration, () => {
        fill(light, avatar(result, colours), fitText(h('div'), result));
        light.style.opacity = '1';
        const lighting = { opacity: [0, 1], transform: ['scale(1.06)', 'none'] };
        timeline.play(light, lighting, { at: at + duration, duration: 220, easing: 'ease-out' });
      });
    },
  };
}
