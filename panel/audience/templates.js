// The wording of replies, and the latest announcement with its copy button.

import { fill, h } from '../../overlays/shared/dom.js';
import { t } from '../../overlays/shared/texts.js';
import { attempt, get } from '../shared/api.js';
import { copyForChat } from '../shared/clipboard.js';
import { button, field, hint } from '../shared/controls.js';
import { openDialog } from '../shared/dialog.js';
import { live, watch } from '../shared/live.js';
import { option, setOption, unbroken } from './desk.js';

/** @param {{ kind: string, usual: string, placeholders: string[] }} reply */
function templateRow({ kind, usual, placeholders }) {
  const path = `templates.${kind}`;
  const input = h('input', {
    type: 'text',
    value: option(path) ?? usual,
    placeholder: t('play.reply_off'),
    onchange: () => save(),
  });
  function restore() {
    input.value = usual;
    input.focus();
    save();
  }
  const reset = button(t('play.reply_reset'), restore, { hidden: input.value === usual });
  async function save() {
    const isTaken = await setOption(path, input.value === usual ? null : input.value);
    input.setAttribute('aria-invalid', String(!isTaken));
    reset.hidden = input.value === usual;
  }
  return h(
    'div',
    'audience-template',
    field(t(`play.kind_${kind}`), input, placeholders.map((name) => `{${name}}`).join(' ')),
    reset,
  );
}

export function openTemplates() {
  return attempt(async () => {
    const { replies } = await get('/api/audience/replies');
    const dialog = openDialog({
      title: t('play.replies'),
      wide: true,
      body: [hint(t('play.replies_help')), replies.map(templateRow)],
      actions: button(t('panel.close'), () => dialog.close(), 'primary'),
    });
  });
}

/** @param {string} game */
export function lastSaid(game) {
  const element = h('div', 'audience-said');
  watch(
    () => live.audience.said.filter((each) => each.game === game).at(-1)?.text,
    (text) => {
      element.hidden = !text;
      if (text)
        fill(
          element,
          hint(h('bdi', {}, unbroken(text))),
          button(t('panel.copy_for_chat'), () => copyForChat(`🎲 ${text}`)),
        );
    },
  );
  return element;
}
