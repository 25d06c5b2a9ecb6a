// The frame that every board stands in: a marquee with the title, lamps, and the draw's receipt.

import { CHASE_MS, chaseKeyframes } from './chase.js';
import { changed, fill, h, svg } from './dom.js';
import { fitText } from './fit.js';
import { t } from './audience.js';

/** @import { Timeline } from './timeline.js' */

/** A title with more characters gets a wider sign. */
const SHORT_TITLE_MAX = 28;

/**
 * Alternate lamps round the frame. A theme makes them bulbs, tubes or dots by the stroke's dashes.
 * Each side is clipped to a layer of its own, since one as large as the board costs as much as the whole show.
 * @param {string} set
 */
function lamps(set) {
  const rect = () => svg('rect', { width: '100%', height: '100%', pathLength: 96 });
  const side = (/** @type {string} */ name) =>
    h(
      'div',
      { class: 'gd-lamps', 'data-set': set, 'data-side': name },
      svg('svg', { 'aria-hidden': 'true' }, rect(), rect()),
    );
  return ['top', 'right', 'bottom', 'left'].map(side);
}

/** Builds the frame round `children`. Call `update` with each view. @param {Child[]} children */
export function createCabinet(...children) {
  const title = h('div', 'gd-title gd-display');
  const receipt = h('div', 'gd-receipt');
  const sets = [lamps('odd'), lamps('even')];
  // The lamps come after the board, so that the board and its frame are painted as one layer.
  const marquee = h('div', 'gd-marquee', title);
  const [picture, logo] = [h('div', 'gd-picture'), h('div', 'gd-logo')];
  const element = h('div', 'gd-cabinet', picture, children, sets, marquee, logo, receipt);
  return {
    element,

    /** @param {View} view */
    update({ title: text, show }) {
      marquee.toggleAttribute('data-long', text.length > SHORT_TITLE_MAX);
      fitText(title, text, 0.3);
      if (!changed(receipt, [show?.seq, show?.receipt])) return;
      const digits = show?.receipt?.match(/.{4}/g)?.map((group) => h('span', {}, group));
      const purpose = h('i', {}, t('overlay.receipt_for'));
      fill(
        receipt,
        show && digits && [purpose, ' ', h('b', {}, t('overlay.receipt', { seq: show.seq })), ' ', digits],
      );
    },

    /** Runs the lamps between two server times. @param {Timeline} timeline @param {number} at @param {number} until */
    chase(timeline, at, until) {
      const iterations = Math.max(0, Math.round((until - at) / CHASE_MS));
      sets.forEach((sides, set) => {
        for (const side of sides)
          timeline.play(side, chaseKeyframes(set), { at, duration: CHASE_MS, iterations, fill: 'none' });
      });
    },
  };
}

/** The plate under a board: a small line over a large one. */
export function createResultLine() {
  const [label, text] = [h('div', 'gd-result-label'), h('div', 'gd-result-text gd-display')];
  const element = h('div', 'gd-plate gd-result', label, text);
  return {
    element,
    /** @param {string} small @param {string} large @param {'idle' | 'win' | 'blank'} [tone] */
    set(small, large, tone = 'idle') {
      element.dataset.tone = tone;
      label.hidden = !small;
      fitText(label, small, 0.8);
      fitText(text, large, 0.5);
    },
  };
}
