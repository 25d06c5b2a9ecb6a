// The window with the reels in it: at rest, running, and with a win lit.

import { art } from '../shared/art.js';
import { changed, fill, h, setAttributes, svg } from '../shared/dom.js';
import { fitText } from '../shared/fit.js';
import { t } from '../shared/audience.js';
import { isCalm, sampled } from '../shared/timeline.js';
import { planReel, stretch } from './motion.js';
import { symbolName } from './words.js';

/** @import { Timeline } from '../shared/timeline.js' */

/** In design pixels, as in the style sheet. */
const [WIDTH, HEIGHT] = [1084, 588];
const LINE_COLOURS = 5;
const FRAME_MS = 1000 / 60;

/** A symbol's art, or its name if it has none. @param {ReelsView} view @param {number} index */
function face({ symbols }, index, blurred = false) {
  const symbol = symbols[index];
  const name = symbolName(symbol);
  const word = () =>
    h('div', { class: 'reels-word', style: `color:var(--gd-colour-${(index % LINE_COLOURS) + 1})` });
  // Fitting text measures the page, which a blur is not worth.
  const picture = art(symbol) ?? (blurred ? h('div', 'reels-streak') : fitText(word(), name, 0.3));
  const tag =
    symbol.kind === 'wild'
      ? t('reels.tag_wild')
      : t(symbol.pick || symbol.free_spins ? 'reels.tag_bonus' : 'reels.tag_scatter');
  return h(
    'div',
    {
      class: 'reels-cell',
      'data-symbol': symbol.id,
      'data-kind': symbol.kind,
      'data-blurred': blurred,
      role: 'img',
      'aria-label': name,
    },
    picture,
    symbol.kind !== 'plain' && !blurred && h('div', 'reels-tag', tag),
  );
}

export function createScreen() {
  const reels = h('div', 'reels-reels');
  const paths = svg('svg', {
    class: 'reels-lines',
    viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
    'aria-hidden': 'true',
  });
  const element = h('div', 'reels-screen gd-window', reels, paths);
  /** @type {HTMLElement[][]} */
  let cells = [];

  /** @param {number[]} line @param {number} number */
  function drawLine(line, number) {
    const [width, height] = [WIDTH / cells.length, HEIGHT / cells[0].length];
    const centres = line.map((row, reel) => [(reel + 0.5) * width, (row + 0.5) * height]);
    const points = [[14, centres[0][1]], ...centres, [WIDTH - 14, centres[line.length - 1][1]]].join(' ');
    return svg(
      'g',
      { 'data-line': number, style: `color:var(--gd-colour-${(number % LINE_COLOURS) + 1})` },
      svg('polyline', { points }),
      svg('polyline', { points }),
    );
  }

  return {
    element,

    /** Shows the reels at the view's stops. @param {ReelsView} view */
    rest(view) {
      const { strips, stops, rows, symbols } = view;
      const shown = strips.map((strip, reel) => stretch(strip, stops[reel], rows));
      if (!changed(reels, [shown, symbols])) return;
      element.style.cssText = `--cell-height:${HEIGHT / rows}px;--cell-size:${Math.min(WIDTH / strips.length, HEIGHT / rows)}px`;
      cells = shown.map((reel) => reel.map((symbol) => face(view, symbol)));
      fill(
        reels,
        cells.map((column, reel) =>
          h('div', { class: 'reels-reel', 'data-reel': reel }, h('div', 'reels-rest', column)),
        ),
      );
    },

    /** Runs the reels to their stops, and returns when each lands. @param {ReelsShow} show @param {number[]} stops @param {ReelsView} view @param {Timeline} timeline */
    run({ starts_at: at, ends_at: endsAt, speed, detail }, stops, view, timeline) {
      // With less motion an animation skips to its end, which would give the result away.
      element.dataset.running = isCalm() ? 'calm' : '';
      timeline.onClear(() => delete element.dataset.running);
      return view.strips.map((strip, reel) => {
        const spin = {
          strip,
          rows: view.rows,
          from: detail.from[reel],
          to: stops[reel],
          speed,
          durationMs: endsAt - at,
        };
        const { tape, distance, travelled, landsMs, restsMs } = planReel({
          ...spin,
          reelsAfter: stops.length - 1 - reel,
        });
        if (isCalm()) return at + landsMs;
        const band = reels.children[reel].appendChild(
          h(
            'div',
            'reels-tape',
            tape.map(({ symbol, blurred }) => face(view, symbol, blurred)),
          ),
        );
        const frame = (/** @type {number} */ elapsedMs) => ({
          transform: `translateY(${((travelled(elapsedMs) - distance - 1) * HEIGHT) / view.rows}px)`,
        });
        timeline.play(band, sampled(frame, restsMs, FRAME_MS), { at, duration: restsMs, fill: 'both' });
        timeline.onClear(() => band.remove());
        return at + landsMs;
      });
    },

    /**
     * Lights the cells of some wins, dims the rest and draws their lines. Returns the lit cells.
     * @param {Pick<ReelsWin, 'cells' | 'line'>[]} wins @param {ReelsView} view @param {ReelsResult['tier']} tier
     */
    light(wins, { lines }, tier) {
      const lit = new Set(
        wins.flatMap((win) => win.cells.flatMap((rows, reel) => rows.map((row) => cells[reel][row]))),
      );
      for (const cell of cells.flat()) cell.toggleAttribute('data-won', lit.has(cell));
      setAttributes(element, { 'data-tier': lit.size > 0 && tier });
      fill(
        paths,
        wins.map(({ line }) => line && lines[line - 1] && drawLine(lines[line - 1], line)),
      );
      return [...lit];
    },
  };
}
