// Chooses a prize's emoji or picture: a button that shows it, takes a dropped file and opens a palette.

import { art, characters } from '../../overlays/shared/art.js';
import { fill, h } from '../../overlays/shared/dom.js';
import { t } from '../../overlays/shared/texts.js';
import { send } from '../shared/api.js';
import { acceptDrop, button, chooseFile, field, hint } from '../shared/controls.js';
import { openDialog } from '../shared/dialog.js';
import { isSame } from '../shared/same.js';

const PICTURE_TYPES = 'image/png,image/jpeg,image/gif,image/webp';
const PALETTE = '🎁🏆👑💎⭐🍀🔔💰🎟️🔑🎮🎲🎯🎵🎤🎬📚🎨🧸🎈🍬🍫🍪🍕🍒🍋🍉☕🔥🚀🌈❤️😂😎😴🙈🐱🐶💪💨';

/** @param {import('./draft.js').Draft} draft @param {string} path @param {string} label @param {HTMLElement} [dropZone] */
export function artField(draft, path, label, dropZone) {
  /** @param {Art} chosen */
  function set({ emoji = null, picture = null }) {
    draft.set(`${path}.emoji`, emoji);
    draft.set(`${path}.picture`, picture);
  }

  /** @param {File} file */
  async function upload(file) {
    const answer = await send(`/api/pictures?name=${encodeURIComponent(file.name)}`, file);
    if (answer) set({ emoji: draft.get(`${path}.emoji`), picture: answer.picture });
    return answer;
  }

  function open() {
    /** @param {Art} chosen */
    function pick(chosen) {
      set(chosen);
      dialog.close();
    }
    const take = async (/** @type {File} */ file) => (await upload(file)) && dialog.close();
    const typed = h('input', { value: draft.get(`${path}.emoji`) });
    typed.oninput = () => set({ emoji: characters(typed.value.trim()).pop() });
    const palette = characters(PALETTE).map((emoji) =>
      button(art({ emoji }), () => pick({ emoji }), { 'aria-label': emoji }),
    );
    const dialog = openDialog({
      title: label,
      body: [
        h('div', 'palette', palette),
        field(t('panel.art_other'), typed, t('panel.art_other_help')),
        hint(t('panel.art_drop')),
      ],
      actions: [
        button(t('panel.art_none'), () => pick({})),
        button(t('panel.art_choose'), () => chooseFile(PICTURE_TYPES, take), 'primary'),
      ],
    });
    acceptDrop(dialog.element, take);
  }

  const element = button([], open, {
    class: 'button art-field',
    'aria-label': label,
    title: label,
    'data-path': `${path}.picture`,
  });
  acceptDrop(dropZone ?? element, upload);
  /** @type {unknown} */
  let shown;
  draft.onChange(() => {
    const { emoji, picture } = draft.get(path) ?? {};
    if (isSame(shown, [emoji, picture])) return;
    shown = [emoji, picture];
    fill(element, art({ emoji, picture }) ?? '+');
  });
  return element;
}
