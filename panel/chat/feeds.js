// The latest messages and replies, newest first.

import { rich } from '../../overlays/shared/art.js';
import { fill, h } from '../../overlays/shared/dom.js';
import { platformName, platformNames } from '../../overlays/shared/platforms.js';
import { number, t } from '../../overlays/shared/texts.js';
import { send } from '../shared/api.js';
import { copy } from '../shared/clipboard.js';
import { button, card, field, hint, notice, row } from '../shared/controls.js';
import { keepList } from '../shared/list.js';
import { live, watch } from '../shared/live.js';
import { toast } from '../shared/toast.js';
import { clockTime, form, submit } from './parts.js';

/** What a viewer did beside writing. @param {ChatAct} act */
function deedOf(act) {
  switch (act.kind) {
    case 'gift':
      return t('chat.act_gift', { count: act.count });
    case 'cheer':
      return t('chat.act_cheer', { count: act.bits });
    case 'raid':
      return t('chat.act_raid', { count: act.viewers });
    case 'tip':
      return t('chat.act_tip', { amount: number(act.amount_micros / 1e6), currency: act.currency });
    case 'super_chat':
      return t(act.currency === 'jewels' ? 'chat.act_jewels' : 'chat.act_super_chat');
    case 'redemption':
      return act.title ? t('chat.act_redemption', { title: act.title }) : t('chat.act_redemption_unnamed');
    default:
      return t(`chat.act_${act.kind}`);
  }
}

/** @param {ChatMessage | null} message Null stands for none yet. */
function messageRow(message) {
  if (!message) return h('li', 'hint', t('chat.no_messages'));
  const { viewer, act, text, rehearsal } = message;
  const source = rehearsal ? t('chat.rehearsal') : platformName(viewer.platform);
  const deed = act.kind !== 'chat' && h('em', {}, deedOf(act));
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
    () => !live.chat.is_on,
    (isOff) => (checking.hidden = isOff),
  );
  return card(t('chat.messages'), lost, list, h('div', 'row chat-head', count, checking));
}

/** @param {ChatReply} reply */
function replyRow({ text, platform, at, sent, problem }) {
  const outcome = problem ?? t(sent ? 'chat.reply_posted' : 'chat.reply_not_posted');
  const state = hint(
    [platform && platformName(platform), clockTime(at), outcome].filter(Boolean).join(' · '),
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
  const list = keepList(h('ul', 'chat-feed stack'), {
    key: ({ at, platform, text }) => [at, platform, text],
    draw: replyRow,
  });
  const text = h('input', { type: 'text', maxlength: 500, required: true, autocomplete: 'off' });
  async function say() {
    if (await send('/api/chat/say', { text: text.value })) text.value = '';
  }
  const saying = form(
    say,
    h('div', 'chat-line', field(t('chat.say'), text), submit(t('chat.post'), 'button')),
  );
  watch(
    () => live.chat.posts_on,
    (platforms) => {
      const canPost = platforms.length > 0;
      about.textContent = canPost
        ? t('chat.replies_posted', { platforms: platformNames(platforms) })
        : t('chat.replies_copied');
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
