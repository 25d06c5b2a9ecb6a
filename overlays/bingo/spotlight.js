// What covers the board for a while: a stage's winners, the draw that breaks their tie, or a card that the host shows.

import { ifMixed, withPlatform } from '../shared/platforms.js';
import { rich } from '../shared/art.js';
import { serverNow } from '../shared/clock.js';
import { changed, fill, h } from '../shared/dom.js';
import { confetti, pop } from '../shared/effects.js';
import { fitText } from '../shared/fit.js';
import { t } from '../shared/audience.js';
import { createTimeline } from '../shared/timeline.js';
import { cardGrid, freshWin, isLate, verdict, winnerNames } from './pieces.js';

/** Time to read the winning ball before the winner covers the board. */
const BEAT_MS = 700;
/** How long each name stands during a tie's draw. */
const NAME_MS = 400;

/** @typedef {{ tone: string, heading: string, name: string, note: string, cards: BingoMarkedCard[] }} Story */

/** @param {BingoView} view @returns {Story | null} */
function storyOf(view) {
  const { spot, status, show, winning_cards: cards } = view;
  const [win, stage] = [freshWin(view), view.stages[view.stage]];
  const prize = [stage.name, stage.prize].filter(Boolean).join(' · ');
  if (status === 'showing') {
    return show?.detail?.tiebreak && win
      ? { tone: 'tie', heading: t('bingo.tiebreak'), name: winnerNames(win), note: prize, cards: [] }
      : null;
  }
  if (spot) {
    const number = t('bingo.card_number', { number: spot.id });
    const wins = spot.wins && !isLate(spot, view);
    const otherwise = spot.wins ? t('bingo.too_late') : t('bingo.not_yet');
    return {
      tone: wins ? 'good' : 'check',
      heading: wins ? t('bingo.shout') : otherwise,
      name: withPlatform(spot.name ?? number, ifMixed(view, spot.platform)),
      note: verdict(spot, view),
      cards: [spot],
    };
  }
  if (!win) return null;
  const how = win.drawn_from
    ? t('bingo.won_draw', { count: win.drawn_from })
    : win.count > 1 && t('bingo.shared', { count: win.count });
  return {
    tone: 'win',
    heading: t('bingo.shout'),
    name: winnerNames(win, undefined, undefined, view.chat?.mixed),
    note: [prize, how].filter(Boolean).join(' · '),
    cards,
  };
}

/** @param {BingoMarkedCard} card */
function captioned(card) {
  const caption = [t('bingo.number_short', { number: card.id }), card.name].filter(Boolean).join(' · ');
  return h('div', 'bingo-held', cardGrid(card), h('div', 'bingo-caption', rich(caption)));
}

/** @param {PartContext} context @param {() => HTMLElement} frame Where confetti falls. */
export function createSpotlight({ cue }, frame) {
  const [heading, name, note] = [
    h('div', 'bingo-shout gd-display'),
    h('div', 'bingo-winner gd-display'),
    h('div', 'bingo-note'),
  ];
  const cards = h('div', 'bingo-cards');
  const element = h(
    'div',
    { class: 'bingo-spotlight gd-window gd-cover', hidden: true },
    h('div', 'bingo-story', heading, name, note),
    cards,
  );
  const timeline = createTimeline();
  /** Whether the page has seen the game before this state, and how it stood. @type {string | undefined} */
  let lastStatus;

  /** Goes through the tied names at an even pace, which favours none. @param {Show} show @param {BingoWinner[]} winners */
  function shuffle({ starts_at: at, ends_at: until }, winners) {
    for (let step = 0; at + step * NAME_MS < until; step++) {
      timeline.at(at + step * NAME_MS, () => fitText(name, winners[step % winners.length].name, 0.5));
      cue('tick', at + step * NAME_MS);
    }
  }

  /** When a story began. One that began before the page loaded is not played again. @param {BingoView} view */
  function beganAt({ show }) {
    if (show && lastStatus !== 'ready' && lastStatus !== 'over')
      return show.ends_at + (show.detail ? 0 : BEAT_MS);
    return lastStatus ? serverNow() : 0;
  }

  /** @param {Story} story @param {BingoView} view */
  function tell(story, view) {
    const shown = story.cards.slice(0, view.balls === 75 ? 2 : 1);
    element.dataset.tone = story.tone;
    fitText(heading, story.heading, 0.4);
    fitText(name, story.name, 0.4);
    fitText(note, story.note, 0.6);
    fill(cards, shown.map(captioned));
    if (story.tone === 'tie' && view.show) return shuffle(view.show, freshWin(view)?.winners ?? []);
    const at = beganAt(view);
    if (!view.show?.detail) timeline.play(element, { opacity: [0, 1] }, { at, duration: 250 });
    for (const part of [heading, cards]) pop(timeline, part, at);
    // A win that comes back after a shown card has had its fanfare.
    if (story.tone !== 'win' || !changed(timeline, [view.round, view.stage, freshWin(view)])) return;
    cue('fanfare', at);
    confetti(timeline, frame(), at);
  }

  return {
    element,
    /** @param {BingoView} view */
    update(view) {
      const story = storyOf(view);
      if (changed(element, story)) {
        timeline.clear();
        element.hidden = !story;
        if (story) tell(story, view);
      }
      lastStatus = view.status;
    },
    destroy: timeline.clear,
  };
}
