// The board of tonight's winners, newest first. A long night is shown a screen at a time.

import { t } from '../shared/audience.js';
import { serverNow } from '../shared/clock.js';
import { changed, fill, h } from '../shared/dom.js';
import { fitText } from '../shared/fit.js';
import { platformMark } from '../shared/platforms.js';
import { EASE_IN, createTimeline } from '../shared/timeline.js';

const ROWS_MAX = 8;
const SCREEN_MS = 7000;

/** @param {PublicWin} win @param {boolean} isMixed Whether tonight's winners are from several platforms. */
const winRow = ({ name, platform, prize }, isMixed) =>
  h(
    'div',
    'winners-row gd-tile',
    fitText(h('div', 'winners-name'), name),
    fitText(h('div', 'winners-prize'), prize),
    isMixed && platformMark(platform),
  );

/** @type {Part<Tonight>} */
export const board = {
  width: 720,
  mount(root) {
    const timeline = createTimeline();
    const rows = h('div', 'winners-rows');
    const note = h('div', 'winners-note');
    root.append(
      h('div', 'gd-sheet', fitText(h('div', 'gd-heading gd-display'), t('winners.title')), rows, note),
    );

    /** @param {Tonight} tonight @param {number} from When its first screen came. */
    function leaf(tonight, from) {
      const newest = [...tonight.wins].reverse();
      const screens = Math.max(1, Math.ceil(newest.length / ROWS_MAX));
      const turns = Math.floor((serverNow() - from) / SCREEN_MS);
      const first = (turns % screens) * ROWS_MAX;
      const shown = newest.slice(first, first + ROWS_MAX);
      timeline.clear();
      const isMixed = new Set(newest.flatMap(({ platform }) => platform ?? [])).size > 1;
      fill(
        rows,
        shown.map((win) => winRow(win, isMixed)),
      );
      rows.toggleAttribute('data-paged', screens > 1);
      const range = { first: first + 1, last: first + shown.length, count: tonight.total };
      note.hidden = screens === 1 && shown.length > 0;
      note.textContent = shown.length ? t('winners.range', range) : t('winners.none');
      timeline.play(rows, { opacity: [0, 1] }, { at: serverNow(), duration: 400, easing: EASE_IN });
      if (screens > 1) timeline.at(from + (turns + 1) * SCREEN_MS + 1, () => leaf(tonight, from));
    }

    return {
      update(tonight) {
        if (changed(rows, [tonight.total, tonight.wins])) leaf(tonight, serverNow());
      },
      destroy: timeline.clear,
    };
  },
};
