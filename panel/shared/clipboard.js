// Copies text, also where the clipboard API is missing: an OBS dock, or a phone over plain http.

import { h } from '../../overlays/shared/dom.js';
import { t } from '../../overlays/shared/texts.js';
import { toast } from './toast.js';

/** Twitch's limit on a message. */
const CHAT_MAX = 500;

/** @param {string} text */
export async function copy(text) {
  const done =
    (await navigator.clipboard?.writeText(text).then(
      () => true,
      () => false,
    )) || copyBySelecting(text);
  toast(done ? t('panel.copied') : t('panel.copy_failed'), done ? 'done' : 'error');
}

/** Copies one line that fits a chat message and can't be read as a chat command. @param {string} text */
export function copyForChat(text) {
  const line = [...text.replace(/\s+/g, ' ').replace(/^[\s/.!]+/, '')];
  return copy(line.length > CHAT_MAX ? `${line.slice(0, CHAT_MAX - 1).join('')}…` : line.join(''));
}

/** @param {string} text */
function copyBySelecting(text) {
  const focused = /** @type {HTMLElement | null} */ (document.activeElement);
  const area = (focused?.closest('dialog') ?? document.body).appendChild(h('textarea', 'unseen', text));
  area.select();
  const done = document.execCommand('copy');
  area.remove();
  focused?.focus();
  return done;
}
