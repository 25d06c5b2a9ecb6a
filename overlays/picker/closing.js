// The closing board as screens: each prize over the names of its winners.

import { art } from '../shared/art.js';
import { t } from '../shared/audience.js';
import { h } from '../shared/dom.js';
import { fitText } from '../shared/fit.js';

/** Rows of one screen, counting a prize's heading as one. */
const ROWS_MAX = 10;
const COLUMNS_MAX = 3;
/** A name with more characters needs a wider column. */
const SHORT_NAME_MAX = 20;

/** @param {PickerWonPrize} group */
function heading(group) {
  const words = fitText(h('div', 'picker-closing-prize gd-display'), group.prize ?? t('picker.winner'));
  return h('div', 'picker-closing-head', art(group), words);
}

/** @param {string[]} names */
const nameRow = (names) =>
  h(
    'div',
    'picker-closing-names',
    names.map((name) => h('div', 'gd-tile', fitText(h('div', 'picker-closing-name'), name))),
  );

/** @param {PickerClosing} closing */
export function closingScreens({ prizes }) {
  /** @type {HTMLElement[][]} */
  const screens = [[]];
  for (const group of prizes) {
    const hasLongName = group.names.some((name) => name.length > SHORT_NAME_MAX);
    const columns = hasLongName || group.names.length === 4 ? 2 : COLUMNS_MAX;
    const rows = [];
    for (let start = 0; start < group.names.length; start += columns) {
      rows.push(nameRow(group.names.slice(start, start + columns)));
    }
    // A prize that fits on one screen is not split over two.
    while (rows.length > 0) {
      const room = ROWS_MAX - 1 - screens[screens.length - 1].length;
      if (room < Math.min(rows.length, ROWS_MAX - 1)) screens.push([]);
      screens[screens.length - 1].push(heading(group), ...rows.splice(0, ROWS_MAX - 1));
    }
  }
  return screens.map((rows) => h('div', { class: 'picker-closing', style: `--rows:${rows.length}` }, rows));
}
