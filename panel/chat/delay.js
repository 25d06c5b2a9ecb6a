// The stream's delay. It is asked for as soon as a source is on, until the host has given one.

import { h } from '../../overlays/shared/dom.js';
import { t } from '../../overlays/shared/texts.js';
import { send } from '../shared/api.js';
import { card, field, hint, notice, setValue } from '../shared/controls.js';
import { live, watch } from '../shared/live.js';
import { toast } from '../shared/toast.js';
import { form, submit } from './parts.js';

const DELAY_MAX_SECONDS = 900;

export function delayCard() {
  const seconds = h('input', { type: 'number', min: 0, max: DELAY_MAX_SECONDS, step: 1, required: true });
  const prompt = notice('advice', t('chat.delay_prompt'));
  watch(
    () => live.settings.delay_seconds,
    (delay) => setValue(seconds, delay),
  );
  const hasSource = () => live.chat.is_on;
  watch(
    () => hasSource() && live.settings.delay_seconds === 0,
    (isNeeded) => (prompt.hidden = !isNeeded),
  );
  async function save() {
    if (await send('/api/settings', { delay_seconds: seconds.valueAsNumber }))
      toast(t('chat.delay_saved'), 'done');
  }
  const controls = h(
    'div',
    'chat-line',
    field(t('chat.delay_seconds'), seconds),
    submit(t('chat.delay_save'), 'button'),
  );
  return card(t('chat.delay'), prompt, form(save, controls), hint(t('chat.delay_help')));
}
