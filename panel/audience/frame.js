// The card that each game has for chat. It stays folded for a host who has no chat.

import { fill, h } from '../../overlays/shared/dom.js';
import { t } from '../../overlays/shared/texts.js';
import { button, field, hint, row } from '../shared/controls.js';
import { live, watch } from '../shared/live.js';
import { openSection } from '../shared/navigation.js';
import { bind, fold, switchFor } from './desk.js';
import { openTemplates } from './templates.js';

/** Whether messages can be expected. @param {ChatStatus} chat */
export const hasChat = (chat) => chat.is_on || chat.received > 0;

function ignoreList() {
  const area = h('textarea', { rows: 5, spellcheck: 'false' });
  const change = bind('ignored', (names) => (area.value = names.join('\n')));
  area.onchange = () => change(area.value.split(/[\n,]/));
  return field(t('play.ignored'), area, t('play.ignored_help'));
}

/** @param {import('../shell/game.js').Game} game @param {string} title @param {Child[]} children */
export function chatCard(game, title, ...children) {
  const setUp = h('div', 'stack');
  const posting = hint();
  const shared = [
    fold(t('play.ignore_list'), ignoreList()),
    fold(
      t('play.replies'),
      switchFor('replies', t('play.replies_on')),
      posting,
      row(button(t('play.edit_replies'), openTemplates)),
    ),
  ];
  const element = h(
    'details',
    { class: 'card audience-card', 'data-audience': game.name },
    h('summary', {}, h('h2', {}, title)),
    h('div', 'stack', setUp, children, shared),
  );
  watch(
    () => hasChat(live.chat),
    (isThere) => {
      element.open ||= isThere;
      fill(
        setUp,
        !isThere && [hint(t('play.no_chat')), row(button(t('play.connect'), () => openSection('chat')))],
      );
    },
  );
  watch(
    () => live.chat.can_post,
    (canPost) => fill(posting, canPost ? t('play.can_post') : t('play.cannot_post')),
  );
  watch(
    () => Boolean(game.state.view.chat),
    (isPlaying) => (element.open ||= isPlaying),
  );
  return element;
}
