// The latest messages and replies, newest first.

import { rich } from '../../overlays/shared/art.js';
import { fill, h } from '../../overlays/shared/dom.js';
import { t } from '../../overlays/shared/texts.js';
import { send } from '../shared/api.js';
import { copy } from '../shared/clipboard.js';
import { button, card, field, hint, notice, row } from '../shared/controls.js';
import { toast } from '../shared/toast.js';
import { clockTime, form, onChat, PLATFORMS, submit } from './parts.js';

/** @param {HeardMessage} message */
function messageRow({ viewer, act, text, rehearsal }) {
  const source = rehearsal ? t('chat.rehearsal') : (PLATFORMS[viewer.platform] ?? viewer.platform);
  const deed =
    act.kind !== 'chat' &&
    h(
      'em',
      {},
      t(`chat.act_${act.kind}`, { count: act.count ?? act.bits ?? act.viewers ?? 0, title: act.title ?? '' }),
    );
  return h('li', {}, h('small', {}, source), h('bdi', 'chat-name', viewer.name), ' ', deed, ' ', rich(text));
}

async function check() {
  const answer = await send('/api/chat/check');
  if (answer)
    toast(t(answer.complete ? 'chat.check_good' : 'chat.check_bad'), answer.complete ? 'done' : 'error');
}

export function messagesCard() {
  const list = h('ul', { class: 'chat-feed chat-messages', tabindex: 0, 'aria-label': t('chat.messages') });
  const count = hint();
  const lost = h('div', 'stack');
  const checking = form(check, row(submit(t('chat.check'), 'button')));
  onChat(
    ({ messages, received, refused }) => ({ messages, received, refused }),
    ({ messages, received, refused }) => {
      fill(
        list,
        messages.length ? messages.map(messageRow).reverse() : h('li', 'hint', t('chat.no_messages')),
      );
      count.textContent = t('chat.received', { count: received });
      fill(lost, refused > 0 && notice('error', t('chat.refused', { count: refused })));
    },
  );
  onChat(
    (chat) => chat.twitch.status === 'off' && chat.youtube.status === 'off',
    (isOff) => (checking.hidden = isOff),
  );
  return card(t('chat.messages'), lost, list, h('div', 'row chat-head', count, checking));
}

/** @param {ChatReply} reply */
function replyRow({ text, at, sent, problem }) {
  const state = hint(
    `${clockTime(at)} · ${problem ?? t(sent ? 'chat.reply_posted' : 'chat.reply_not_posted')}`,
  );
  const foot = h(
    'div',
    'row chat-head',
    state,
    button(t('chat.copy'), () => copy(text)),
  );
  return h('li', { class: 'chat-reply', 'data-sent': sent }, rich(text), foot);
}

export function repliesCard() {
  const about = hint();
  const list = h('ul', 'chat-feed stack');
  const text = h('input', { type: 'text', maxlength: 500, required: true, autocomplete: 'off' });
  async function say() {
    if (await send('/api/chat/say', { text: text.value })) text.value = '';
  }
  const saying = form(
    say,
    h('div', 'chat-line', field(t('chat.say'), text), submit(t('chat.post'), 'button')),
  );
  onChat(
    ({ replies, can_post: canPost, unanswered }) => ({ replies, canPost, unanswered }),
    ({ replies, canPost, unanswered }) => {
      about.textContent = t(canPost ? 'chat.replies_posted' : 'chat.replies_copied');
      saying.hidden = !canPost;
      fill(
        list,
        unanswered > 0 && h('li', 'hint', t('chat.unanswered', { count: unanswered })),
        replies.map(replyRow).reverse(),
      );
    },
  );
  return card(t('chat.replies'), about, saying, list);
}
