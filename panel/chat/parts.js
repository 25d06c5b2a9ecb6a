// What the chat cards share: showing a connection's state.

import { fill, h, setAttributes } from '../../overlays/shared/dom.js';
import { language, t } from '../../overlays/shared/texts.js';
import { notice } from '../shared/controls.js';
import { live, watch } from '../shared/live.js';

const TONES = { off: null, connecting: 'wait', connected: 'good', waiting: 'wait', error: 'bad' };
/** @type {Partial<Record<ChatLinkStatus, 'info' | 'error'>>} */
const NOTICE_TONES = { waiting: 'info', error: 'error' };

/** @param {number} ms */
export const clockTime = (ms) =>
  new Date(ms).toLocaleTimeString(language(), { hour: 'numeric', minute: '2-digit' });

/**
 * A card whose heading carries a connection's state, with the reason below it.
 * @param {'twitch' | 'youtube' | 'streamerbot' | 'account'} name @param {string} title @param {Child[]} children
 */
export function linkCard(name, title, ...children) {
  const pill = h('span', 'pill');
  const reason = h('div', { class: 'stack', role: 'status' });
  function state() {
    const { status, message, down_since: since } = live.chat[name];
    return { status, message, since };
  }
  watch(state, ({ status, message, since }) => {
    setAttributes(pill, { 'data-tone': TONES[status], 'data-status': status });
    pill.textContent = t(`chat.status_${status}`);
    const gap = since && ` ${t('chat.down_since', { time: clockTime(since) })}`;
    fill(reason, (message || gap) && notice(NOTICE_TONES[status] ?? 'advice', message, gap));
  });
  return h(
    'section',
    { class: 'card stack', 'data-chat': name },
    h('div', 'row chat-head', h('h2', {}, title), pill),
    reason,
    children,
  );
}

/** A form that Enter submits, and that takes no second press while the first is under way. @param {() => unknown} work @param {Child[]} children */
export function form(work, ...children) {
  const element = h('form', 'stack', children);
  element.onsubmit = async (event) => {
    event.preventDefault();
    if (element.hasAttribute('aria-busy')) return;
    element.setAttribute('aria-busy', 'true');
    await Promise.resolve(work()).finally(() => element.removeAttribute('aria-busy'));
  };
  return element;
}

/** @param {string} label */
export const submit = (label, className = 'button primary') =>
  h('button', { type: 'submit', class: className }, label);

/** A box for a name, link or key, which no browser should correct or remember. @param {import('../../overlays/shared/dom.js').Attributes} [attributes] */
export const plainInput = (attributes) =>
  h('input', {
    type: 'text',
    required: true,
    autocomplete: 'off',
    autocapitalize: 'off',
    spellcheck: 'false',
    ...attributes,
  });

/** @param {string} href @param {string} label */
export const outsideLink = (href, label, className = '') =>
  h('a', { href, target: '_blank', rel: 'noreferrer', class: className || null }, label);

/** Numbered steps, folded away. @param {string} title @param {Child[]} steps */
export const walkThrough = (title, ...steps) =>
  h(
    'details',
    'chat-steps',
    h('summary', {}, title),
    h(
      'ol',
      {},
      steps.map((step) => h('li', {}, step)),
    ),
  );
