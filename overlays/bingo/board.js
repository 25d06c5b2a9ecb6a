// Bingo's board: the ball, the last five, the pattern, every called number and who is closest.
// `?layout=compact` is the same as a strip, without the numbers.

import { rich } from '../shared/art.js';
import { createCabinet } from '../shared/cabinet.js';
import { serverNow } from '../shared/clock.js';
import { changed, fill, h, setAttributes } from '../shared/dom.js';
import { pop } from '../shared/effects.js';
import { fitText } from '../shared/fit.js';
import { number, t } from '../shared/audience.js';
import { ifMixed, withPlatform } from '../shared/platforms.js';
import { EASE_IN, createTimeline, followShow } from '../shared/timeline.js';
import { strip as chatStrip } from './chat.js';
import { createDrum } from './drum.js';
import { ball, freshWin, hue, shape, tint } from './pieces.js';
import { createSpotlight } from './spotlight.js';

export const isCompact = new URLSearchParams(location.search).get('layout') === 'compact';
const RECENT = 5;
/** The room for who is closest, in characters, and how much of it each player's chip takes. */
const [CLOSEST_ROOM, CHIP_ROOM] = [isCompact ? 28 : 54, 11];

/** @param {BingoView} view */
const isRolling = ({ status, show }) => status === 'showing' && !show?.detail?.tiebreak;

function createNumbers() {
  const element = h('div', 'bingo-numbers gd-window gd-bare');
  /** @type {HTMLElement[]} */
  let cells = [];
  return {
    element,
    cell: (/** @type {number} */ called) => cells[called - 1],
    /** @param {BingoView} view */
    update({ balls, called }) {
      if (cells.length !== balls) {
        cells = Array.from({ length: balls }, (_, index) =>
          h('div', { 'data-ball': index + 1, style: tint(hue(index + 1)) }, index + 1),
        );
        const letter = (/** @type {number} */ row) =>
          h('b', { class: 'gd-ball', style: tint(row + 1) }, t('bingo.letters')[row]);
        fill(
          element,
          cells.map((cell, index) => [balls === 75 && index % 15 === 0 && letter(index / 15), cell]),
        );
      }
      cells.forEach((cell, index) => {
        const call = called.indexOf(index + 1);
        setAttributes(cell, { 'data-called': call >= 0 && (call === called.length - 1 ? 'last' : true) });
      });
    },
  };
}

function createPattern() {
  const [picture, step, name, prize] = [
    h('div'),
    h('div', 'bingo-label'),
    h('div', 'bingo-stage gd-display'),
    h('div', 'bingo-prize'),
  ];
  return {
    element: h('div', 'bingo-pattern gd-plate', picture, h('div', 'bingo-words', step, name, prize)),
    /** @param {BingoView} view */
    update(view) {
      const { stages, shapes, called } = view;
      const stage = stages[view.stage];
      // A pattern with many ways shows another with each ball, which costs no frames in between.
      const way = shapes[called.length % shapes.length];
      if (changed(picture, way)) fill(picture, shape(way));
      fitText(
        step,
        stages.length > 1
          ? t('bingo.stage_of', { stage: view.stage + 1, count: stages.length })
          : t('bingo.pattern'),
        0.7,
      );
      fitText(name, stage.name, 0.55);
      prize.hidden = !stage.prize;
      fitText(prize, stage.prize ?? '', 0.65);
    },
  };
}

/** The answer to a viewer whose turn it is. @param {BingoView} view */
const firstAnswer = ({ chat }) => chat?.notices.find((notice) => notice.until > serverNow());

/** What the compact layout says in place of the chat strip. @param {BingoView} view */
function chatLine(view) {
  if (!view.chat) return '';
  const said = chatStrip(/** @type {BingoView & { chat: BingoChat }} */ (view));
  const isDealing = said.phase === 'open';
  return firstAnswer(view)?.text ?? (isDealing ? said.headline : '');
}

/** The line under the board. @param {BingoView} view */
function news(view) {
  const { closest, cards, status } = view;
  const line = (/** @type {string} */ text) => fitText(h('div', 'bingo-line'), text, 0.6);
  const said = isCompact && chatLine(view);
  if (said) return line(said);
  const isWon = view.stages[view.stage].win !== null;
  const next = isWon && view.stages[view.stage + 1];
  if (status === 'over' || (isWon && !next)) return line(t('overlay.thanks'));
  if (next) return line(t('bingo.next_up', { name: [next.name, next.prize].filter(Boolean).join(' · ') }));
  if (!closest.length) return line(cards ? t('bingo.cards_in_play', { count: cards }) : t('bingo.good_luck'));
  let room = CLOSEST_ROOM;
  const named = closest.map(({ name, platform, needs }) => ({
    name: withPlatform(name, ifMixed(view, platform)),
    needs,
  }));
  const fitting = named.filter(({ name }, index) => (room -= name.length + CHIP_ROOM) >= 0 || index === 0);
  return fitting.map(({ name, needs }) => {
    const chip = h(
      'span',
      { class: 'gd-chip', 'data-near': needs <= 1 },
      needs ? t('bingo.needs', { count: needs }) : t('bingo.has_it'),
    );
    return h('div', 'bingo-close', h('div', {}, rich(name)), chip);
  });
}

/** The words beside the ball. @param {BingoView} view */
function callText(view) {
  if (isRolling(view)) return t('overlay.drawing');
  const { last } = view;
  if (!last) return t('bingo.eyes_down');
  if (view.balls === 75) return last.call;
  return last.nickname ? `${last.nickname}, ${last.call}` : t('bingo.plain_call', { ball: last.ball });
}

/** @type {Part<BingoView>} */
export const board = {
  width: isCompact ? 1560 : 1760,
  mount(root, context) {
    const [drum, numbers, pattern] = [createDrum(context), createNumbers(), createPattern()];
    const [call, recent, footer] = [
      h('div', 'bingo-call gd-display gd-bare'),
      h('div', 'bingo-recent'),
      h('div', 'bingo-news gd-plate'),
    ];
    const left = h('b');
    const count = h('div', 'bingo-left gd-plate', h('span', 'bingo-label', t('bingo.balls_left')), left);
    const digits = h('b');
    const code = h('div', 'bingo-code gd-plate', h('span', 'bingo-label', t('bingo.code_label')), digits);
    const spotlight = createSpotlight(context, () => frame);
    const cabinet = createCabinet(
      h('div', 'bingo-top', drum.element, h('div', 'bingo-calls', call, recent), pattern.element),
      h('div', 'bingo-middle', numbers.element, !isCompact && spotlight.element),
      h('div', 'bingo-bottom', count, footer, code),
    );
    const strip = () =>
      h(
        'div',
        'gd-sheet bingo-strip',
        drum.element,
        recent,
        count,
        h('div', 'bingo-bottom', footer, code),
        pattern.element,
        spotlight.element,
      );
    const frame = root.appendChild(isCompact ? strip() : cabinet.element);

    /** @type {ReturnType<typeof followShow<BingoView>>} */
    const shows = followShow({
      run(show, view, timeline) {
        cabinet.chase(timeline, show.starts_at, show.ends_at);
        if (!isRolling(view)) return;
        drum.roll(show, timeline);
        const slide = { transform: ['translateX(-112%)', 'none'] };
        for (const earlier of recent.children)
          timeline.play(earlier, slide, { at: show.starts_at, duration: 400, easing: EASE_IN });
      },
      reveal({ ends_at: at, detail }, view, timeline) {
        if (detail || !view.last) return;
        drum.land(at, timeline);
        pop(timeline, numbers.cell(view.last.ball), at);
        if (freshWin(view)) cabinet.chase(timeline, at, at + 3000);
      },
    });

    const answers = createTimeline();

    /** @param {BingoView} view */
    function drawNews(view) {
      const { closest, stages, stage, cards, status } = view;
      const said = isCompact && chatLine(view);
      code.hidden = cards === 0;
      digits.textContent = view.code;
      if (changed(footer, [closest, stages, stage, cards, status === 'over', said, view.chat?.mixed]))
        fill(footer, news(view));
      answers.clear();
      const answer = isCompact && firstAnswer(view);
      if (answer) answers.at(answer.until + 1, () => drawNews(view));
    }

    return {
      update(view) {
        const { called, balls } = view;
        frame.dataset.balls = String(balls);
        cabinet.update(view);
        drum.update(view, isRolling(view));
        numbers.update(view);
        pattern.update(view);
        fitText(call, callText(view), 0.42);
        call.dataset.tone = isRolling(view) || !view.last ? 'quiet' : 'call';
        left.textContent = number(view.remaining);
        const earlier = (isRolling(view) ? called : called.slice(0, -1)).slice(-RECENT).reverse();
        const slots = Array.from({ length: RECENT }, (_, index) => earlier[index]);
        if (changed(recent, [slots, balls]))
          fill(
            recent,
            slots.map((slot) => (slot ? ball(slot, balls) : h('div', 'bingo-slot'))),
          );
        drawNews(view);
        shows.update(view);
        spotlight.update(view);
      },
      destroy() {
        shows.destroy();
        answers.clear();
        spotlight.destroy();
      },
    };
  },
};
