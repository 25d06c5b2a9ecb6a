// The looks that the host has saved by name, each a theme with its colours, pictures and font.

import { h } from '../../overlays/shared/dom.js';
import { t } from '../../overlays/shared/texts.js';
import { send } from '../shared/api.js';
import { button, card, field, hint, row } from '../shared/controls.js';
import { ask, confirm } from '../shared/dialog.js';
import { keepList } from '../shared/list.js';
import { live, watch } from '../shared/live.js';
import { isSame } from '../shared/same.js';

/** @param {Brand} look @returns {Brand} */
function brandOf({ theme, accent, palette, logo, background, font, font_file }) {
  return { theme, accent, palette, logo, background, font, font_file };
}

function saveCurrent() {
  const input = h('input', { name: 'name', maxlength: 40, required: true, autocomplete: 'off' });
  async function submit() {
    const name = input.value.trim();
    const question = { title: name, text: t('look.replace_text'), action: t('look.replace') };
    if (Object.hasOwn(live.settings.looks, name) && !(await confirm(question))) return undefined;
    return send('/api/settings', { looks: { ...live.settings.looks, [name]: brandOf(live.settings) } });
  }
  ask({ title: t('look.save'), fields: field(t('look.name'), input), action: t('look.save_action'), submit });
}

/** @param {string} name */
async function remove(name) {
  if (!(await confirm({ title: name, text: t('look.delete_text'), action: t('look.delete') }))) return;
  const others = Object.entries(live.settings.looks).filter(([other]) => other !== name);
  await send('/api/settings', { looks: Object.fromEntries(others) });
}

/** @param {{ name: string, brand: Brand, isInUse: boolean }} saved */
function lookRow({ name, brand, isInUse }) {
  const use = isInUse
    ? h('span', { class: 'pill', 'data-tone': 'good' }, t('look.in_use'))
    : button(t('look.use'), () => send('/api/settings', brand), {
        'aria-label': t('look.use_for', { name }),
      });
  const discard = button(t('look.delete'), () => remove(name), {
    class: 'button quiet',
    'aria-label': t('look.delete_for', { name }),
  });
  return h('div', 'own-file', h('span', {}, name), use, discard);
}

export function savedLooksCard() {
  const list = keepList(h('div', 'stack'), { key: ({ name }) => name, draw: lookRow });
  watch(() => {
    const current = brandOf(live.settings);
    const saved = Object.entries(live.settings.looks);
    return saved.map(([name, brand]) => ({ name, brand, isInUse: isSame(brandOf(brand), current) }));
  }, list.show);
  return card(
    t('look.saved'),
    hint(t('look.saved_help')),
    list.element,
    row(button(t('look.save'), saveCurrent)),
  );
}
