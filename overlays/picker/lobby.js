// What waits for the draw: how many have entered, and who came last.

import { art, rich } from '../shared/art.js';
import { changed, fill, h } from '../shared/dom.js';
import { fitText } from '../shared/fit.js';
import { number, t } from '../shared/audience.js';
import { ifMixed, platformMark } from '../shared/platforms.js';
import { EASE_POP, isCalm } from '../shared/timeline.js';
import { avatar } from './avatar.js';

export function createLobby() {
  const count = h('div', 'picker-count gd-display');
  const word = h('div', 'picker-count-word');
  const prize = h('div', 'picker-lobby-prize');
  const newest = h('div', 'picker-newest');
  const element = h(
    'div',
    'picker-lobby',
    h('div', 'picker-tally gd-bare', h('div', 'gd-rays'), prize, h('div', 'picker-figures', count, word)),
    newest,
  );
  /** @type {string[] | undefined} */
  let shown;

  /** @param {string} name @param {number} index @param {PickerView} view */
  function tile(name, index, view) {
    // Sized by its length, since measuring each name would be too slow in a rush.
    const tile = h(
      'div',
      { class: 'gd-tile', style: `--length:${name.length}` },
      avatar(name, view.colours),
      h('div', 'picker-line', rich(name)),
      platformMark(ifMixed(view, view.newest_from[index])),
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
      if (changed(prize, view.prize_art)) {
        fill(prize, view.prize_art && art(view.prize_art));
        // The picture takes room from the figures.
        changed(count, null);
      }
      fitText(count, number(view.entrants), 0.4);
      fitText(word, t('picker.entrants_word', { count: view.entrants }));
      if (changed(newest, [view.newest, view.newest_from, view.chat?.mixed]))
        fill(
          newest,
          view.newest.map((name, index) => tile(name, index, view)),
        );
      shown = view.newest;
    },
  };
}
