// The picker's board: a window that shows the lobby, the roulette or the results, over a line of text.
// It shows nothing of a result until the roulette has stopped on it.

import { art } from '../shared/art.js';
import { createCabinet, createResultLine } from '../shared/cabinet.js';
import { serverNow } from '../shared/clock.js';
import { changed, fill, h } from '../shared/dom.js';
import { confetti, pop, shake } from '../shared/effects.js';
import { refitAll } from '../shared/fit.js';
import { t } from '../shared/audience.js';
import { EASE_IN, createTimeline, followShow } from '../shared/timeline.js';
import { revealed, spinning, waiting } from './captions.js';
import { closingScreens } from './closing.js';
import { createLobby } from './lobby.js';
import { createLockScreen } from './lock.js';
import { createRoulette } from './roulette.js';
import { arrangementScreens, fieldScreen, winnerScreens } from './sheets.js';

/** @import { Timeline } from '../shared/timeline.js' */

/** How long each screen of a long result stays. */
export const SCREEN_MS = 7000;
const CELEBRATION_MS = 2400;
/** The tiles of one screen come in within this time, however many they are. */
const DEAL_MS = 600;

/** @type {Part<PickerView>} */
export const board = {
  width: 964,
  mount(root, { cue }) {
    const lobby = createLobby();
    const lock = createLockScreen(cue);
    const [roulette, ticker] = [createRoulette('picker-wheel', cue), createRoulette('picker-ticker', cue)];
    const prize = h('div', 'picker-prize');
    const spinScreen = h('div', 'picker-spin', prize, roulette.element);
    const pane = h('div', 'picker-window gd-window');
    const line = createResultLine();
    line.element.append(ticker.element);
    const cabinet = createCabinet(pane, line.element);
    root.append(cabinet.element);

    /** @param {HTMLElement} screen */
    function display(screen, isTicking = false) {
      ticker.element.hidden = !isTicking;
      if (pane.firstChild === screen) return;
      fill(pane, screen);
      if (screen === lobby.element) refitAll(screen);
    }

    /** The prize hangs over the names, and draws nearer as they slow. @param {Art} source @param {Timeline} timeline @param {{ at: number, duration: number }} spin */
    function showPrize(source, timeline, { at, duration }) {
      const picture = art(source);
      const rays = h('div', 'gd-rays');
      fill(prize, picture && [rays, h('div', 'picker-prize-art', picture)]);
      if (!prize.lastElementChild) return;
      timeline.play(
        prize.lastElementChild,
        { transform: ['scale(.72)', 'none'] },
        { at, duration, easing: 'ease-in' },
      );
      timeline.play(rays, { transform: ['rotate(-90deg)', 'none'] }, { at, duration });
    }

    /** @param {PickerShow} show @param {PickerView} view @param {Timeline} timeline */
    function run(show, view, timeline) {
      const { kind, reel, spins, spin_ms: duration, hold_ms: holdMs } = show.detail;
      const isKnockOut = kind === 'knock-out';
      display(isKnockOut ? fieldScreen(view.field) : spinScreen, isKnockOut);
      cabinet.chase(timeline, show.starts_at, show.ends_at);
      const names = show.results.map((result) => result.name);
      spins.forEach((_, index) => {
        const at = show.starts_at + index * (duration + holdMs);
        const isLast = index === spins.length - 1;
        if (!isLast && serverNow() > at + duration + holdMs) return;
        // A press's earlier winners have left the drum, unless it turns out to have repeats.
        const gone = view.repeats ? [] : names.slice(0, index);
        const spin = {
          reel: reel.filter((name) => !gone.includes(name)),
          result: names[index],
          at,
          duration,
          colours: show.detail.colours ?? {},
        };
        timeline.at(index ? at : 0, () => {
          line.set(...(isKnockOut ? /** @type {[string, string]} */ (['', '']) : spinning(show, index)));
          const { emoji, picture } = spins[index];
          showPrize(kind === 'winners' ? { emoji: emoji ?? '🎁', picture } : {}, timeline, spin);
          (isKnockOut ? ticker : roulette).spin(timeline, spin);
          cue(isLast ? 'stop' : 'win', at + duration);
        });
      });
    }

    /** One screen's entrance. A result can stand for hours, so each is freed at the next. */
    const deal = createTimeline();

    /** Shows the screens in turn, counted from `from`, so that every page is on the same one. @param {HTMLElement[]} screens @param {number} from @param {Timeline} timeline */
    function leaf(screens, from, timeline) {
      const turns = screens.length > 1 ? Math.max(0, Math.floor((serverNow() - from) / SCREEN_MS)) : 0;
      const [screen, at] = [screens[turns % screens.length], from + turns * SCREEN_MS];
      display(screen);
      refitAll(screen);
      deal.clear();
      timeline.onClear(deal.clear);
      const tiles = [...screen.querySelectorAll('.picker-grid > *')];
      tiles.forEach((tile, index) => {
        const keyframes = { opacity: [0, 1], transform: ['translateY(28px)', 'none'] };
        const startsAt = at + index * Math.min(90, DEAL_MS / tiles.length);
        if (serverNow() < startsAt + 400)
          deal.play(tile, keyframes, { at: startsAt, duration: 400, easing: EASE_IN });
      });
      if (screens.length > 1) timeline.at(at + SCREEN_MS + 1, () => leaf(screens, from, timeline));
    }

    /** @param {PickerShow} show @param {PickerView} view @param {Timeline} timeline */
    function reveal(show, view, timeline) {
      const at = show.ends_at;
      if (view.board.length) {
        leaf(arrangementScreens(view), at, timeline);
        cue('win', at);
      } else if (view.winners.length) {
        leaf(winnerScreens(view, show), at, timeline);
        celebrate(at, timeline);
      } else {
        display(fieldScreen(view.field));
        const out = pane.querySelector('[data-just-out]');
        if (out) shake(timeline, out, at);
        cue(out ? 'blank' : 'win', at);
      }
    }

    /** @param {number} at @param {Timeline} timeline */
    function celebrate(at, timeline) {
      const [card, rays] = [pane.querySelector('.picker-card'), pane.querySelector('.gd-rays')];
      if (card) pop(timeline, card, at);
      if (rays)
        timeline.play(
          rays,
          { transform: ['rotate(-60deg)', 'none'] },
          { at, duration: CELEBRATION_MS, easing: 'ease-out' },
        );
      confetti(timeline, cabinet.element, at);
      cue('fanfare', at);
    }

    const shows = followShow({ rest: () => display(lobby.element), run, reveal });

    /** Until the beacon is out, an earlier result of the round is put away. @param {PickerView} view */
    function awaitBeacon(view) {
      const bare = { ...view, show: null, round: 0 };
      cabinet.update(bare);
      shows.update(bare);
      display(lock.element);
      line.set(t('beacon.entry_closed'), t('picker.entrants', { count: view.entrants }));
    }

    const closingTimeline = createTimeline();

    /** @param {PickerView} view @param {PickerClosing} closing */
    function showAllWinners(view, closing) {
      // When the board is taken down, the last result is drawn anew.
      const bare = { ...view, show: null, round: 0 };
      cabinet.update(bare);
      shows.update(bare);
      const count = closing.prizes.reduce((sum, { names }) => sum + names.length, closing.more);
      line.set(t('picker.winners', { count }), t('picker.congratulations'), 'win');
      leaf(closingScreens(closing), serverNow(), closingTimeline);
    }

    return {
      update(view) {
        const closing = view.status === 'showing' || view.lock ? null : view.closing;
        if (changed(closingTimeline, closing)) {
          closingTimeline.clear();
          if (closing) showAllWinners(view, closing);
        }
        if (view.lock) awaitBeacon(view);
        lock.update(view.lock);
        if (view.lock || closing) return;
        cabinet.update(view);
        shows.update(view);
        if (!view.show) {
          lobby.update(view);
          line.set(...waiting(view));
        } else if (view.status !== 'showing') line.set(...revealed(view.show, view));
      },
      destroy() {
        shows.destroy();
        lock.destroy();
        closingTimeline.clear();
      },
    };
  },
};
