// A wheel in its frame, with its pointer and the plate that shows large what the pointer is on.
// The wheel game and the picker both play on it.

import { art } from '../shared/art.js';
import { t } from '../shared/audience.js';
import { createCabinet, createResultLine } from '../shared/cabinet.js';
import { serverNow } from '../shared/clock.js';
import { changed, fill, h, svg } from '../shared/dom.js';
import { CELEBRATION_MS, confetti, pop, shake } from '../shared/effects.js';
import { isCalm, sampled } from '../shared/timeline.js';
import { veilFor, veilKeyframes } from './blur.js';
import { RADIUS, VIEW_BOX, paintDisc } from './disc.js';
import { spansOf, stopIn, wedgePath } from './geometry.js';
import { crossings, flickKeyframes, thinned, turning } from './motion.js';
import { spinEasing } from './pace.js';

/** @import { Timeline } from '../shared/timeline.js' */
/** @import { Colour } from '../shared/palette.js' */
/** @import { Slice } from './disc.js' */
/** @import { Crossing } from './motion.js' */
/** @typedef {{ id: number, receipt: string }} Stop The slice that was drawn, and what settles where in it. */

export const WHEEL_WIDTH = 1004;
/** How long the other slices stay dimmed. */
const SPOT_STAYS_MS = 8000;
const TICK_GAP_MS = 70;
/** Nobody reads faster, and each change costs the page a layout. */
const READOUT_GAP_MS = 170;
/** Sounds are handed to the speaker this far ahead, so that a long spin does not hold hundreds. */
const TICKS_AHEAD_MS = 1000;

const POINTER = 'M2 40 76 9a33 33 0 1 1 0 62Z';
const STAR = 'M0-46 12-16 44-14 20 7 27 38 0 21-27 38-20 7-44-14-12-16Z';

/** @param {PartContext} context */
export function createWheel({ cue, press }) {
  const face = svg('svg', { class: 'wheel-face', viewBox: VIEW_BOX, 'aria-hidden': 'true' });
  const spot = svg('svg', { class: 'wheel-spot', viewBox: VIEW_BOX, 'aria-hidden': 'true' });
  const disc = h('div', 'wheel-disc', face, h('div', 'wheel-shade'), spot);
  const veil = h('div', 'wheel-veil');
  const prize = h('div', 'wheel-prize');
  const star = svg('svg', { viewBox: '-50 -50 100 100', 'aria-hidden': 'true' }, svg('path', { d: STAR }));
  const hub = press
    ? h(
        'button',
        { class: 'wheel-hub', type: 'button', onclick: press, 'aria-label': t('wheel.spin') },
        star,
        prize,
      )
    : h('div', 'wheel-hub', star, prize);
  const pointer = svg(
    'svg',
    { viewBox: '0 0 124 80', 'aria-hidden': 'true' },
    svg('path', { d: POINTER }),
    svg('circle', { cx: 88, cy: 40, r: 12 }),
  );
  const flapper = h('div', { class: 'wheel-pointer', 'data-pointer': true }, pointer);
  const line = createResultLine();
  const easingFor = spinEasing();
  const cabinet = createCabinet(h('div', 'wheel-well', disc, veil, hub), flapper, line.element);
  cabinet.element.classList.add('wheel-cabinet');

  /** @type {Slice[]} */
  let slices = [];
  let spans = spansOf([]);
  /** The place under the pointer. */
  let place = 0;
  /** @type {number | undefined} */
  let wonId;

  function paint() {
    paintDisc(face, slices, spans);
    face.querySelector(`[data-slice="${wonId}"]`)?.setAttribute('data-won', '');
  }
  document.fonts.addEventListener('loadingdone', paint);

  /** @param {number} next */
  function turnTo(next) {
    place = next;
    disc.style.transform = `rotate(${-next * 360}deg)`;
  }

  /** @param {number | undefined} id */
  function mark(id) {
    wonId = id;
    face.querySelector('[data-won]')?.removeAttribute('data-won');
    face.querySelector(`[data-slice="${id}"]`)?.setAttribute('data-won', '');
    const index = slices.findIndex((slice) => slice.id === id);
    fill(prize, index >= 0 && art(slices[index]));
    if (index < 0) return fill(spot);
    const wedge = wedgePath(spans[index], RADIUS);
    const others = wedgePath({ from: 0, to: 1 }, RADIUS) + wedge;
    fill(
      spot,
      svg('path', { class: 'wheel-outline', d: wedge }),
      svg('path', { class: 'wheel-others', d: others }),
    );
  }

  /** @param {Stop} stop */
  const placeOf = ({ id, receipt }) => stopIn(spans[slices.findIndex((slice) => slice.id === id)], receipt);

  /** @param {Timeline} timeline @param {import('./motion.js').Turning} turned @param {{ at: number, duration: number }} timing */
  function blur(timeline, turned, timing) {
    const fills = [...face.querySelectorAll('[data-slice] > path')].map(
      (path) => getComputedStyle(path).fill,
    );
    const colours = fills.map(
      (text) => /** @type {Colour} */ ((text.match(/[\d.]+/g) ?? [0, 0, 0]).map(Number)),
    );
    const { colour, opacity } = veilFor(colours);
    const keyframes = veilKeyframes(turned, spans, opacity, timing.duration);
    veil.style.backgroundColor = `rgb(${colour.join(' ')})`;
    if (keyframes) timeline.play(veil, keyframes, timing);
  }

  /** @param {Timeline} timeline @param {Crossing[]} ticks @param {{ at: number, duration: number }} timing */
  function sound(timeline, ticks, { at, duration }) {
    for (let fromMs = 0; fromMs <= duration; fromMs += TICKS_AHEAD_MS) {
      const batch = ticks.filter(({ atMs }) => atMs >= fromMs && atMs < fromMs + TICKS_AHEAD_MS);
      timeline.at(at + fromMs - TICKS_AHEAD_MS, () => {
        for (const { atMs } of batch) cue('tick', at + atMs, { pitch: 1.15 - (0.3 * atMs) / duration });
      });
    }
  }

  return {
    element: cabinet.element,
    line,
    /** Title and receipt. */
    update: cabinet.update,

    /** Paints the disc again if it would differ. @param {Slice[]} next @param {Look} look */
    show(next, look) {
      const drawn = next.map(({ id, name, weight, colour, emoji, picture, kind }) => [
        id,
        name,
        weight,
        colour,
        emoji,
        picture,
        kind,
      ]);
      if (!changed(face, [drawn, look.theme, look.font, look.font_file, look.pictures])) return false;
      slices = next;
      spans = spansOf(next.map((slice) => slice.weight));
      paint();
      return true;
    },

    /** Stands with no slice marked, and the pointer on the middle of the first. */
    rest() {
      mark(undefined);
      turnTo((spans[0]?.to ?? 0) / 2);
    },

    /** @param {Timeline} timeline @param {Stop} stop @param {{ at: number, duration: number }} timing @param {string} caption */
    spin(timeline, stop, { at, duration }, caption) {
      mark(undefined);
      line.set(caption, '');
      // With less motion an animation skips to its end, which would give the result away.
      if (isCalm()) return line.set(caption, '…');
      const timing = { at, duration, easing: easingFor(duration) };
      const turned = turning({ from: place, to: placeOf(stop), durationMs: duration });
      const frames = sampled(
        (elapsedMs) => ({ transform: `rotate(${turned(elapsedMs) * 360}deg)` }),
        duration,
      );
      timeline.play(disc, frames, { ...timing, fill: 'both' });

      const all = crossings(turned, spans, duration);
      const ticks = thinned(all, TICK_GAP_MS);
      timeline.play(flapper, flickKeyframes(ticks, turned, duration), timing);
      blur(timeline, turned, timing);
      cue('start', at);
      sound(timeline, ticks, timing);

      const readouts = [
        { atMs: 0, slice: spans.findIndex((span) => place < span.to) },
        ...thinned(all, READOUT_GAP_MS),
      ];
      const names = slices.map((slice) => slice.name);
      const current = readouts.findLastIndex(({ atMs }) => at + atMs <= serverNow());
      for (const { atMs, slice } of readouts.slice(Math.max(current, 0)))
        timeline.at(at + atMs, () => line.set(caption, names[slice]));
    },

    /** Stands on the result. @param {Stop} stop */
    land(stop) {
      turnTo(placeOf(stop));
      mark(stop.id);
    },

    /** @param {Timeline} timeline @param {number} at @param {'win' | 'task' | 'blank'} tone */
    celebrate(timeline, at, tone) {
      timeline.play(spot, { opacity: [0, 1] }, { at, duration: 350 });
      const lift = { at: at + SPOT_STAYS_MS, duration: 800, fill: /** @type {const} */ ('forwards') };
      timeline.at(lift.at, () => timeline.play(spot, { opacity: [1, 0] }, lift));
      pop(timeline, prize, at);
      cue(tone === 'task' ? 'coin' : tone, at);
      if (tone === 'blank') return shake(timeline, line.element, at);
      timeline.play(
        line.element,
        { transform: ['none', 'scale(1.08)', 'none'] },
        { at, duration: 500, easing: 'ease-out' },
      );
      cabinet.chase(timeline, at, at + CELEBRATION_MS);
      if (tone === 'win') confetti(timeline, cabinet.element, at);
    },

    destroy: () => document.fonts.removeEventListener('loadingdone', paint),
  };
}
