// The machine. After the reels stop, each win is lit in turn and any moment follows, all by the server's
// clock. Nothing but the reels themselves shows a result until the show has ended.

import { createCabinet, createResultLine } from '../shared/cabinet.js';
import { changed } from '../shared/dom.js';
import { confetti } from '../shared/effects.js';
import { number, t } from '../shared/audience.js';
import { followShow } from '../shared/timeline.js';
import { createBanner, momentsOf } from './banner.js';
import { createBoxes } from './boxes.js';
import { createMeters, createPrizes } from './meters.js';
import { stretch } from './motion.js';
import { createScreen } from './screen.js';
import { caption, coins, reach, working } from './words.js';

/** @import { Timeline } from '../shared/timeline.js' */

/** The scatters are seen before a card covers them. */
const SCATTERS_MS = 900;
const MOMENT_MS = 5000;
const BOXES_AFTER_MS = 1500;
const PULSE_MS = 500;
/** More lines than this at once are a tangle. */
const LINES_AT_ONCE_MAX = 5;
/** The server waits for no more wins than this before it plays on. */
const WINS_AWAITED_MAX = 12;

/** Whether the reels still show this spin. An edit of the preset may have changed them. @param {ReelsSpin} spin @param {ReelsView} view */
function isOnScreen({ screen }, { strips, stops, rows, symbols }) {
  return (
    JSON.stringify(screen) ===
    JSON.stringify(
      strips.map((strip, reel) => stretch(strip, stops[reel], rows).map((index) => symbols[index].id)),
    )
  );
}

/** The cells of the scatters that started a bonus. @param {ReelsSpin} spin @param {ReelsView} view */
function triggers({ screen, opens_pick: picks, free_spins: spins }, { symbols }) {
  const ids = symbols
    .filter((symbol) => (picks && symbol.pick) || (spins && symbol.free_spins))
    .map(({ id }) => id);
  return {
    line: null,
    cells: screen.map((reel) => reel.flatMap((id, row) => (ids.includes(id) ? [row] : []))),
  };
}

/** @param {ReelsResult} result */
const cheers = ({ tier }) => tier === 'win' || tier === 'big';

/** When a draw's last win and last moment have been told, if nothing plays on by itself. @param {ReelsShow} show @param {ReelsView} view */
export function toldUntil({ results: [result], ends_at: endsAt, detail }, view) {
  const winsMs = 'choice' in result ? detail.hold_ms : result.wins.length * detail.step_ms;
  return endsAt + winsMs + momentsOf(result, view).length * MOMENT_MS;
}

/** @type {Part<ReelsView>} */
export const board = {
  width: 1200,
  mount(root, { cue, send }) {
    const [screen, banner, meters, prizes, line] = [
      createScreen(),
      createBanner(),
      createMeters(),
      createPrizes(),
      createResultLine(),
    ];
    const boxes = createBoxes(send && ((choice) => send('pick', { choice })));
    screen.element.append(boxes.element, banner.element);
    const cabinet = createCabinet(screen.element, line.element, meters.element, prizes.element);
    root.append(cabinet.element);

    /** @param {ReelsView} view */
    function reset(view) {
      screen.light([], view, 'none');
      banner.hide();
      boxes.hide();
      line.set(t('reels.play_coins'), view.status === 'over' ? t('overlay.thanks') : reach(view));
    }

    /** @param {ReelsShow} show @param {ReelsView} view @param {Timeline} timeline */
    function run(show, view, timeline) {
      const [result] = show.results;
      reset(view);
      cabinet.chase(timeline, show.starts_at, show.ends_at);
      cue('start', show.starts_at);
      if ('choice' in result) {
        line.set(show.for ?? '', t('reels.opening'));
        return boxes.rattle(show, result.choice, view, timeline);
      }
      line.set(
        result.free ? t('reels.free_spin') : reach(view),
        show.for ? t('reels.spinning_for', { name: show.for }) : t('reels.good_luck'),
      );
      for (const landsAt of screen.run(show, result.stops, view, timeline)) cue('stop', landsAt);
    }

    /** Lights each win in turn, and then all of them. Returns when that is. @param {ReelsShow} show @param {ReelsSpin} spin @param {ReelsView} view @param {Timeline} timeline */
    function tellWins({ ends_at: start, detail, for: person }, spin, view, timeline) {
      const { wins, tier } = spin;
      const tone = cheers(spin) ? 'win' : 'blank';
      if (!wins.length)
        line.set(
          person ?? '',
          t(spin.opens_pick || spin.free_spins ? 'reels.bonus' : 'reels.no_win'),
          'blank',
        );
      const told = view.bonus || view.auto ? wins.slice(0, WINS_AWAITED_MAX) : wins;
      told.forEach((win, index) => {
        const at = start + index * detail.step_ms;
        timeline.at(at, () => {
          const lit = screen.light([win], view, tier);
          line.set(caption(win, view), working(win), tone);
          if (cheers(spin)) pulse(lit, timeline, at);
        });
        if (cheers(spin)) cue(index ? 'coin' : 'win', at);
      });
      const end = start + told.length * detail.step_ms;
      if (wins.length < 2) return end;
      timeline.at(end, () => {
        screen.light(
          wins.length > LINES_AT_ONCE_MAX ? wins.map((win) => ({ ...win, line: null })) : wins,
          view,
          tier,
        );
        line.set(
          [person, t('reels.wins', { count: wins.length })].filter(Boolean).join(' · '),
          coins(spin.coins),
          tone,
        );
      });
      return end;
    }

    /** Shows each moment in turn from `start`, sharing the time. @param {ReelsShow} show @param {number} start @param {ReelsView} view @param {Timeline} timeline */
    function tellMoments({ results: [result], ends_at: endsAt, detail }, start, view, timeline) {
      const moments = momentsOf(result, view);
      const picks = view.bonus?.step === 'pick';
      // What plays by itself comes at the end of the hold, and must not cut a moment out.
      const roomMs = view.bonus || view.auto ? endsAt + detail.hold_ms - start : MOMENT_MS * moments.length;
      const eachMs = Math.max(roomMs / moments.length, 2 * PULSE_MS);
      let at = start;
      for (const moment of moments) {
        const [from, durationMs] = [at, moment.kind === 'pick' ? Math.min(eachMs, BOXES_AFTER_MS) : eachMs];
        timeline.at(from, () => {
          banner.show(moment, timeline, from, durationMs);
          if (moment.cheers) confetti(timeline, cabinet.element, from);
        });
        if (moment.cheers) cue('fanfare', from);
        at += durationMs;
      }
      if (moments.some((moment) => moment.cheers)) cabinet.chase(timeline, start, at);
      timeline.at(at, () => (banner.hide(), picks && boxes.offer(view, timeline, at)));
    }

    /** @param {ReelsShow} show @param {ReelsPick} result @param {ReelsView} view @param {Timeline} timeline */
    function revealPick(show, result, view, timeline) {
      const { ends_at: at, detail } = show;
      const times = t('reels.times_bet', { times: number(result.times * result.multiplier) });
      boxes.open(show, result, view, timeline);
      line.set(
        `${show.for ?? t('reels.bonus')} · ${times}`,
        coins(result.coins),
        cheers(result) ? 'win' : 'blank',
      );
      if (cheers(result)) confetti(timeline, cabinet.element, at);
      if (cheers(result)) cue('fanfare', at);
      timeline.at(at + detail.hold_ms, boxes.hide);
      tellMoments(show, at + detail.hold_ms, view, timeline);
    }

    /** @param {ReelsShow} show @param {ReelsView} view @param {Timeline} timeline */
    function reveal(show, view, timeline) {
      const [result] = show.results;
      reset(view);
      if (view.status === 'over') return;
      if ('choice' in result) return revealPick(show, result, view, timeline);
      if (!isOnScreen(result, view)) return;
      const toldAt = tellWins(show, result, view, timeline);
      if (!result.opens_pick && !result.free_spins) return tellMoments(show, toldAt, view, timeline);
      timeline.at(toldAt, () => pulse(screen.light([triggers(result, view)], view, 'big'), timeline, toldAt));
      tellMoments(show, toldAt + SCATTERS_MS, view, timeline);
    }

    const follow = () => followShow({ rest: reset, run, reveal });
    let shows = follow();
    return {
      update(view) {
        // These change what is on screen without a new show.
        if (
          changed(root, [
            view.strips,
            view.symbols,
            view.rows,
            view.lines,
            view.status === 'over',
            view.show ? 0 : view.active,
          ])
        ) {
          shows.destroy();
          shows = follow();
        }
        screen.element.toggleAttribute('data-free', view.bonus?.step === 'free_spins');
        screen.rest(view);
        for (const part of [cabinet, meters, prizes, boxes, shows]) part.update(view);
      },
      destroy() {
        shows.destroy();
        boxes.destroy();
      },
    };
  },
};

/** @param {HTMLElement[]} cells @param {Timeline} timeline @param {number} at */
function pulse(cells, timeline, at) {
  const keyframes = { transform: ['none', 'scale(1.18)', 'none'] };
  for (const { firstElementChild: face } of cells)
    face && timeline.play(face, keyframes, { at, duration: PULSE_MS, easing: 'ease-in-out' });
}
