// The card that connects Streamer.bot. One press is enough; the password and address are folded away.

import { fill, h } from '../../overlays/shared/dom.js';
import { platformNames } from '../../overlays/shared/platforms.js';
import { t } from '../../overlays/shared/texts.js';
import { send } from '../shared/api.js';
import { button, field, fold, hint, row, setValue } from '../shared/controls.js';
import { live, watch } from '../shared/live.js';
import { form, linkCard, plainInput, submit } from './parts.js';

const NEEDS_DETAILS = ['needs_password', 'wrong_password', 'something_else'];

export function streamerBotCard() {
  const password = plainInput({ type: 'password', required: false });
  const address = plainInput({ placeholder: '127.0.0.1:8080', required: false });
  const details = fold(
    t('streamerbot.more'),
    field(t('streamerbot.password'), password, t('streamerbot.password_help')),
    field(t('streamerbot.address'), address),
  );
  const disconnect = button(t('chat.disconnect'), () => send('/api/chat/streamerbot/disconnect'));
  const about = h('div', 'stack');

  watch(
    () => live.chat.streamerbot,
    (link) => {
      disconnect.hidden = link.status === 'off';
      password.placeholder = link.has_password ? t('chat.key_stored') : '';
      if (link.address) setValue(address, link.address);
      if (NEEDS_DETAILS.includes(link.code ?? '')) details.open = true;
      fill(about, link.status === 'connected' ? whatWorks(link) : hint(t('streamerbot.help')));
    },
  );

  async function connect() {
    const link = { address: address.value, password: password.value || undefined };
    if (await send('/api/chat/streamerbot', link)) password.value = '';
  }

  const fields = form(connect, row(submit(t('chat.connect')), disconnect), details);
  return linkCard('streamerbot', 'Streamer.bot', about, fields);
}

/** @param {ChatStatus['streamerbot']} link */
function whatWorks({ platforms = [], can_post: canPost }) {
  if (platforms.length === 0) return h('p', {}, t('streamerbot.reads_nothing'));
  const reads = t('streamerbot.reads', { platforms: platformNames(platforms) });
  return h('p', {}, reads, ' ', t(canPost ? 'streamerbot.replies_on' : 'streamerbot.replies_off'));
}
