// What waits for the draw: how many have entered, and who came last.

import { rich } from '../shared/art.js';
import { changed, fill, h } from '../shared/dom.js';
import { fitText } from '../shared/fit.js';
import { number, t } from '../shared/texts.js';
import { EASE_POP, isCalm } from '../shared/timeline.js';

export function createLobby() {
  const count = h('div', 'picker-count gd-display');
  const word = h('div', 'picker-count-word');
  const newest = h('div', 'picker-newest');
  const element = h(
    'div',
    'picker-lobby',
    h('div', 'picker-tally', h('div', 'gd-rays'), count, word),
    newest,
  );
  /** @type {string[] | undefined} */
  let shown;

  /** @param {string} name @param {number} index */
  function tile(name, index) {
    // Sized by its length, since measuring each name would be too slow in a rush.
    const tile = h(
      'div',
      { class: 'gd-tile', style: `--length:${name.length}` },
      h('div', 'picker-line', rich(name)),
    );
    // In a rush every name is new at each update, and only the first one moves.
    if (index === 0 && shown && shown[0] !== name && !isCalm()) {
      tile.animate({ transform: ['scale(.8)', 'none'] }, { duration: 350, easing: EASE_POP });
    }
    return tile;
  }

  return {
    element,
    /** @param {PickerView} view */
    update(view) {
      fitText(count, number(view.entrants), 0.4);
      fitText(word, t('picker.entrants_word', { count: view.entrants }));
      if (changed(newest, view.newest)) fill(newest, view.newest.map(tile));
      shown = view.newest;
    },
  };
}
