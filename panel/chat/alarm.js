// The top bar's warning that a chat has gone down. It leads to the Chat section, which says why.

import { t } from '../../overlays/shared/texts.js';
import { button } from '../shared/controls.js';
import { live, watch } from '../shared/live.js';
import { openSection } from '../shared/navigation.js';

export function chatAlarm() {
  const element = button(t('chat.top_trouble'), () => openSection('chat'), {
    id: 'chat-alarm',
    class: 'pill',
    'data-tone': 'bad',
    hidden: true,
  });
  watch(
    () => live.chat.down.length > 0,
    (isDown) => (element.hidden = !isDown),
  );
  return element;
}
