// The strip under a board while chat plays. Its height never changes, and it wakes only for a running clock or an answer's end.

import { serverNow } from '../shared/clock.js';
import { changed, h } from '../shared/dom.js';
import { fitText } from '../shared/fit.js';
import { EASE_IN, isCalm } from '../shared/timeline.js';
import { clockFace, leftMs, nextTick } from './countdown.js';

const HURRY_MS = 10_000;

/** @param {HTMLElement} root @param {NonNullable<GamePages['strip']>} stripWords The game's own. */
export function mountStrip(root, stripWords) {
  const [label, headline, foot] = [
    h('div', 'chat-label'),
    h('div', 'chat-headline gd-display'),
    h('div', 'chat-foot'),
  ];
  const [face, bar] = [h('div', 'chat-face gd-display'), h('i')];
  const clock = h('div', 'chat-clock gd-plate', face, h('div', 'chat-bar', bar));
  const words = h('div', 'chat-words', label, headline, foot);
  const element = h('div', 'chat-strip gd-sheet', words, clock);
  let wake = 0;

  /** @param {ChatTimer | null | undefined} timer @param {number} nowMs */
  function drawClock(timer, nowMs) {
    clock.hidden = !timer;
    if (!timer) return;
    const left = leftMs(timer, nowMs);
    fitText(face, clockFace(timer, nowMs), 0.5);
    clock.dataset.pace = 'left_ms' in timer ? 'paused' : left <= HURRY_MS ? 'hurry' : 'calm';
    // It steps with the digits: a bar that glided would have OBS draw every frame for minutes.
    bar.style.transform = `scaleX(${'length_ms' in timer ? Math.min(left / timer.length_ms, 1) : 1})`;
  }

  /** @param {View} view */
  function update(view) {
    clearTimeout(wake);
    if (!view.chat) return element.remove();
    if (!element.parentNode) root.append(element);
    const nowMs = serverNow();
    const said = stripWords(view, nowMs);
    const answers = view.chat.notices.filter((notice) => notice.until > nowMs);
    drawClock(said.timer, nowMs);
    element.dataset.phase = said.phase;
    // The clock takes room from the words, which must then be fitted again.
    if (changed(clock, clock.hidden)) for (const box of [label, headline, foot]) changed(box, null);
    fitText(label, said.label, 0.8);
    fitText(headline, said.headline, 0.55);
    fitText(foot, answers.map((answer) => answer.text).join(' · ') || (said.foot ?? ''), 0.85);
    foot.hidden = !foot.textContent;
    foot.toggleAttribute('data-answer', answers.length > 0);
    if (changed(words, said.headline) && !isCalm())
      words.animate(
        { opacity: [0, 1], transform: ['translateY(14px)', 'none'] },
        { duration: 400, easing: EASE_IN },
      );

    const changes = [nextTick(said.timer, nowMs), said.until ?? 0, ...answers.map((answer) => answer.until)];
    const next = Math.min(...changes.filter((atMs) => atMs > nowMs));
    if (next < Infinity) wake = window.setTimeout(() => update(view), next - nowMs);
  }

  return { update, destroy: () => clearTimeout(wake) };
}
