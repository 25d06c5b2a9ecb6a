// Points out names that the host has typed and that have also come from chat, each with a press that joins the two.

import { rich } from '../../overlays/shared/art.js';
import { h } from '../../overlays/shared/dom.js';
import { t } from '../../overlays/shared/texts.js';
import { button, notice, singlePress } from './controls.js';
import { keepList } from './list.js';
import { watch } from './live.js';

/**
 * @param {import('../shell/game.js').Game} game Its desk has `twins`, and it takes `join`.
 * @param {(name: string) => string} describe
 */
export function twinNotices(game, describe) {
  const join = singlePress((/** @type {string} */ name) => game.send('join', { name }));
  /** @param {string} name */
  function draw(name) {
    const joins = button(t('panel.twin_join'), () => join(name));
    return notice('advice', h('div', 'row twin', h('span', {}, rich(describe(name))), joins));
  }
  const list = keepList(h('div', 'stack'), { key: (name) => name, draw });
  watch(
    () => game.state.desk?.twins ?? [],
    (names) => {
      list.show(names);
      list.element.hidden = names.length === 0;
    },
  );
  return list.element;
}
