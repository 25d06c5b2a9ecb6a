// The ring's board: eight cells, the running light and the result. It shows nothing of a result until the show has ended.

import { art, artUrl } from '../shared/art.js';
import { createCabinet, createResultLine } from '../shared/cabinet.js';
import { changed, fill, h, setAttributes } from '../shared/dom.js';
import { CELEBRATION_MS, CELEBRATION_STEPS, confetti, pop, shake } from '../shared/effects.js';
import { fitText } from '../shared/fit.js';
import { t } from '../shared/audience.js';
import { createTimeline, followShow, isCalm } from '../shared/timeline.js';
import { createCentre } from './centre.js';
import { CELLS, lightKeyframes, lightSteps } from './light.js';

/** @import { Timeline } from '../shared/timeline.js' */
/** @typedef {NonNullable<RingView['show']>} RingShow */

/** Row and column of each cell, clockwise from top left. */
const PLACES = ['1/1', '1/2', '1/3', '2/3', '3/3', '3/2', '3/1', '2/1'];
/** How long a round's last result covers the words that the round is over. */
const LAST_RESULT_MS = 3000;

/** @param {number} index */
function createCell(index) {
  const [face, light, stock] = [
    h('div', 'ring-face'),
    h('div', 'ring-face gd-light'),
    h('div', 'ring-stock gd-chip'),
  ];
  light.setAttribute('aria-hidden', 'true');
  const style = `grid-area:${PLACES[index]}`;
  const element = h('div', { class: 'ring-cell gd-tile', 'data-cell': index, style }, face, light, stock);
  return {
    element,
    light,
    /** @param {PrizeOdds | null} cell */
    update(cell) {
      const isOut = cell?.remaining === 0;
      setAttributes(element, {
        'data-state': isOut ? 'out' : (cell?.kind ?? 'gap'),
        'data-kind': cell?.kind,
      });
      stock.hidden = !cell || cell.remaining === null;
      if (changed(stock, cell?.remaining))
        fill(stock, isOut ? t('ring.sold_out') : cell?.remaining && `×${cell.remaining}`);
      if (!changed(face, [cell?.name, cell?.emoji, cell?.picture])) return;
      // The light carries its own copy of the face, in ink that reads on it.
      for (const side of [face, light]) {
        fill(side, cell && [h('div', 'ring-art', art(cell)), fitText(h('div', 'ring-name'), cell.name)]);
      }
    },
  };
}

/** A result with its cell's art, unless the cell has since become something else. @param {RingResult} result @param {RingView} view @returns {RingResult & Art} */
function withArt(result, { cells }) {
  const cell = cells[result.cell];
  return cell?.name === result.name ? { ...cell, ...result } : result;
}

/** One of several results, in the row under the board. @param {RingResult & Art} result */
function token(result) {
  const state = result.kind === 'prize' ? 'on' : 'blank';
  const face = art(result) ?? '–';
  return h('div', { class: 'gd-tile', 'data-state': state, role: 'img', 'aria-label': result.name }, face);
}

/** The prizes of several results in words: "Tea ×3 · Cake". @param {RingResult[]} prizes */
function tally(prizes) {
  const names = prizes.map((prize) => prize.name);
  const counted = (/** @type {string} */ name) => {
    const count = names.filter((other) => other === name).length;
    return count > 1 ? `${name}\u00a0×${count}` : name;
  };
  return [...new Set(names)].map(counted).join(' · ');
}

/** @type {Part<RingView>} */
export const board = {
  width: 964,
  mount(root, { cue, press }) {
    const cells = Array.from({ length: CELLS }, (_, index) => createCell(index));
    const centre = createCentre(press);
    const line = createResultLine();
    const row = line.element.appendChild(h('div', 'ring-row'));
    const grid = h(
      'div',
      'ring-grid gd-window',
      cells.map((cell) => cell.element),
      centre.element,
    );
    const cabinet = createCabinet(grid, line.element);
    root.append(cabinet.element);

    /** @param {RingResult[]} results @param {RingView} view */
    function mark(results, view) {
      cells.forEach(({ element }, index) =>
        element.toggleAttribute(
          'data-won',
          results.some(({ cell }) => cell === index),
        ),
      );
      const drawn = results.map((result) => withArt(result, view));
      // A token has no room for a name, so prizes with no picture are told in words.
      const hasTokens =
        drawn.length > 1 && drawn.every((result) => result.kind !== 'prize' || artUrl(result));
      fill(row, hasTokens && drawn.map(token));
      line.element.classList.toggle('ring-many', hasTokens);
      grid.toggleAttribute('data-many', results.length > 1);
      centre.cover(null);
    }

    /** @param {RingShow} show @param {RingView} view @param {Timeline} timeline */
    function run(show, view, timeline) {
      const [at, duration] = [show.starts_at, show.ends_at - show.starts_at];
      const steps = lightSteps({
        from: show.detail.from,
        to: show.results[show.results.length - 1].cell,
        durationMs: duration,
      });
      mark([], view);
      line.set(show.for ? t('ring.drawing_for') : '', show.for ?? t('overlay.drawing'));
      cells.forEach(({ light }, index) => {
        const animation = timeline.play(light, lightKeyframes(steps, index, duration), {
          at,
          duration,
          fill: 'both',
        });
        // With less motion an animation skips to its end, which would give the result away.
        if (isCalm()) animation.cancel();
      });
      cabinet.chase(timeline, at, show.ends_at);
      for (const step of steps.slice(1)) cue('tick', at + step.atMs, { pitch: 1 + step.atMs / duration / 4 });
    }

    /** @param {RingShow} show @param {RingView} view @param {Timeline} timeline */
    function reveal({ results, ends_at: at, for: person }, view, timeline) {
      const prizes = results.filter((result) => result.kind === 'prize');
      const kind = prizes.length ? 'prize' : 'blank';
      const tone = prizes.length ? 'win' : 'blank';
      mark(results, view);
      if (results.length > 1) {
        const total = t('ring.total', { count: prizes.length, draws: results.length });
        line.set([person, total].filter(Boolean).join(' · '), row.hasChildNodes() ? '' : tally(prizes), tone);
        centre.cover({
          name: t('ring.prizes', { count: prizes.length }),
          kind,
          emoji: prizes.length ? '🎉' : null,
        });
        [...row.children].forEach((element, index) => pop(timeline, element, at + index * 60));
      } else {
        const label = prizes.length ? t('ring.won') : t('ring.no_luck');
        line.set(
          person ? t(prizes.length ? 'ring.won_by' : 'ring.no_luck_for', { name: person }) : label,
          results[0].name,
          tone,
        );
        centre.cover(withArt(results[0], view));
      }
      cue(prizes.length ? 'win' : 'blank', at);
      if (!prizes.length) return shake(timeline, centre.card, at);
      pop(timeline, centre.card, at);
      const turn = { transform: ['rotate(-60deg)', 'none'], easing: 'ease-out' };
      timeline.play(centre.rays, turn, { at, duration: CELEBRATION_MS, easing: CELEBRATION_STEPS });
      confetti(timeline, cabinet.element, at);
    }

    const shows = followShow({ rest: (view) => mark([], view), run, reveal });
    const ending = createTimeline();
    return {
      update(view) {
        cabinet.update(view);
        cells.forEach((cell, index) => cell.update(view.cells[index]));
        centre.update(view);
        shows.update(view);
        if (!view.show) line.set('', invitation(view));
        ending.clear();
        if (view.status === 'over')
          ending.at((view.show?.ends_at ?? 0) + LAST_RESULT_MS, () => centre.cover(null));
      },
      destroy() {
        shows.destroy();
        ending.clear();
      },
    };
  },
};

/** What the result line says before the first draw. @param {RingView} view */
function invitation({ cells, status }) {
  if (status === 'over') return t('overlay.thanks');
  const count = cells.reduce(
    (sum, cell) => sum + (cell?.kind === 'prize' ? (cell.remaining ?? Infinity) : 0),
    0,
  );
  return count === Infinity ? t('ring.invitation') : t('ring.in_play', { count });
}
