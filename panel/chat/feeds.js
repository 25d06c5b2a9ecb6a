// The latest messages and replies, newest first.

import { rich } from '../../overlays/shared/art.js';
import { fill, h } from '../../overlays/shared/dom.js';
import { t } from '../../overlays/shared/texts.js';
import { send } from '../shared/api.js';
import { copy } from '../shared/clipboard.js';
import { button, card, field, hint, notice, row } from '../shared/controls.js';
import { keepList } from '../shared/list.js';
import { live, watch } from '../shared/live.js';
import { toast } from '../shared/toast.js';
import { clockTime, form, PLATFORMS, submit } from './parts.js';

/** @param {HeardMessage | null} message Null stands for none yet. */
function messageRow(message) {
  if (!message) return h('li', 'hint', t('chat.no_messages'));
  const { viewer, act, text, rehearsal } = message;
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
  const rows = keepList(list, { key: (message) => message, draw: messageRow });
  watch(
    () => live.chat.messages,
    (messages) => rows.show(messages.length ? [...messages].reverse() : [null]),
  );
  watch(
    () => live.chat.received,
    (received) => (count.textContent = t('chat.received', { count: received })),
  );
  watch(
    () => live.chat.refused,
    (refused) => fill(lost, refused > 0 && notice('error', t('chat.refused', { count: refused }))),
  );
  watch(
    () => live.chat.twitch.status === 'off' && live.chat.youtube.status === 'off',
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
  const unanswered = hint();
  const list = keepList(h('ul', 'chat-feed stack'), { key: ({ at, text }) => [at, text], draw: replyRow });
  const text = h('input', { type: 'text', maxlength: 500, required: true, autocomplete: 'off' });
  async function say() {
    if (await send('/api/chat/say', { text: text.value })) text.value = '';
  }
  const saying = form(
    say,
    h('div', 'chat-line', field(t('chat.say'), text), submit(t('chat.post'), 'button')),
  );
  watch(
    () => live.chat.can_post,
    (canPost) => {
      about.textContent = t(canPost ? 'chat.replies_posted' : 'chat.replies_copied');
      saying.hidden = !canPost;
    },
  );
  watch(
    () => live.chat.unanswered,
    (count) => {
      unanswered.hidden = count === 0;
      unanswered.textContent = t('chat.unanswered', { count });
    },
  );
  watch(() => [...live.chat.replies].reverse(), list.show);
  return card(t('chat.replies'), about, saying, unanswered, list.element);
}
