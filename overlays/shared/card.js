// The corner card: what is to be won, what to type, the count and the time left. It draws once a second at most.

import { clockFace, leftMs } from '../chat/countdown.js';
import { art } from './art.js';
import { changed, fill, h } from './dom.js';
import { fitText } from './fit.js';

const HURRY_MS = 10_000;

export function createCard() {
  const picture = h('div', 'gd-card-art');
  const label = h('div', 'gd-card-label');
  const headline = h('div', 'gd-card-headline gd-display');
  const foot = h('div', 'gd-card-foot');
  const clock = h('div', 'gd-card-clock gd-display');
  const bar = h('i');
  const track = h('div', 'gd-card-bar', bar);
  const words = h('div', 'gd-card-words', label, headline, h('div', 'gd-card-last', foot, clock));
  const element = h('div', 'gd-card gd-sheet', h('div', 'gd-picture'), picture, words, track);

  /** @param {ChatTimer | null | undefined} timer @param {number} nowMs */
  function drawClock(timer, nowMs) {
    clock.hidden = !timer;
    track.hidden = !timer;
    if (!timer) return;
    const left = leftMs(timer, nowMs);
    const face = clockFace(timer, nowMs);
    const pace = left <= HURRY_MS ? 'hurry' : 'calm';
    element.dataset.pace = 'left_ms' in timer ? 'paused' : pace;
    if (!changed(clock, face)) return;
    clock.textContent = face;
    // It steps with the digits: a bar that glided would have OBS draw every frame for minutes.
    bar.style.transform = `scaleX(${'length_ms' in timer ? Math.min(left / timer.length_ms, 1) : 1})`;
  }

  return {
    element,
    /** @param {CardWords & { game: string }} card @param {Look} look @param {number} nowMs */
    update(card, look, nowMs) {
      Object.assign(element.dataset, { card: card.game, phase: card.phase });
      drawClock(card.timer, nowMs);
      const badge = card.badge ?? (card.art && art(card.art));
      if (changed(picture, [card.badge, card.art, look.logo])) {
        fill(picture, badge || (look.logo && h('div', 'gd-logo')));
      }
      // The picture and the clock take room from the words, which must then be fitted again.
      if (changed(words, [picture.hasChildNodes(), clock.textContent?.length, clock.hidden])) {
        for (const box of [label, headline, foot]) changed(box, null);
      }
      fitText(label, card.label, 0.6);
      fitText(headline, card.headline, 0.5);
      fitText(foot, card.foot ?? '', 0.6);
    },
  };
}
