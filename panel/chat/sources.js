// The cards that connect a Twitch channel and a YouTube channel or stream. A key is never shown once it is sent.

import { fill, h } from '../../overlays/shared/dom.js';
import { number, t } from '../../overlays/shared/texts.js';
import { send } from '../shared/api.js';
import { button, field, hint, row, setValue } from '../shared/controls.js';
import { confirm } from '../shared/dialog.js';
import { live, watch } from '../shared/live.js';
import { clockTime, form, linkCard, outsideLink, plainInput, submit, walkThrough } from './parts.js';

const GOOGLE_CONSOLE = 'https://console.cloud.google.com';

export function twitchCard() {
  const channel = plainInput({ placeholder: 'twitch.tv/…' });
  const disconnect = button(t('chat.disconnect'), () => send('/api/chat/twitch/disconnect'));
  watch(
    () => live.chat.twitch.channel ?? '',
    (name) => {
      disconnect.hidden = !name;
      if (name) setValue(channel, name);
    },
  );
  const connect = () => send('/api/chat/twitch', { channel: channel.value });
  return linkCard(
    'twitch',
    'Twitch',
    form(
      connect,
      field(t('chat.channel'), channel, t('chat.channel_help')),
      row(submit(t('chat.connect')), disconnect),
    ),
  );
}

export function youtubeCard() {
  const video = plainInput({ placeholder: '@yourname' });
  const key = plainInput({ type: 'password' });
  const disconnect = button(t('chat.disconnect'), () => send('/api/chat/youtube/disconnect'));
  const forget = button(t('chat.forget_key'), forgetKey, 'quiet');
  watch(
    () => ({ id: live.chat.youtube.video, hasKey: live.chat.has_youtube_key }),
    ({ id, hasKey }) => {
      disconnect.hidden = !id;
      forget.hidden = !hasKey;
      key.required = !hasKey;
      key.placeholder = hasKey ? t('chat.key_stored') : '';
      if (id) setValue(video, id);
    },
  );
  async function connect() {
    if (await send('/api/chat/youtube', { video: video.value, api_key: key.value })) key.value = '';
  }
  const fields = [field(t('chat.video'), video, t('chat.video_help')), field(t('chat.api_key'), key)];
  return linkCard(
    'youtube',
    'YouTube',
    form(connect, fields, row(submit(t('chat.connect')), disconnect, forget)),
    quota(),
    keySteps(),
  );
}

async function forgetKey() {
  const question = {
    title: t('chat.forget_key_question'),
    text: t('chat.forget_key_detail'),
    action: t('chat.forget_key'),
  };
  if (await confirm(question)) send('/api/chat/youtube/disconnect', { forget_key: true });
}

function quota() {
  const element = h('div', 'stack chat-quota');
  function usage() {
    const { quota, reading, status } = live.chat.youtube;
    return { ...quota, reading, isUp: status === 'connected' };
  }
  watch(usage, ({ used = 0, limit, minutes_left: left = 0, resets_at: resetsAt = 0, reading, isUp }) => {
    if (!limit) return fill(element);
    const label = t('chat.quota_used', { used: number(used), limit: number(limit) });
    const lasts = t('chat.quota_lasts', { hours: Math.floor(left / 60), minutes: left % 60 });
    const details = [
      isUp && t(reading ? 'chat.youtube_reading' : 'chat.youtube_resting'),
      isUp && lasts,
      t('chat.quota_resets', { time: clockTime(resetsAt) }),
    ];
    fill(
      element,
      h('p', {}, label),
      h('progress', { max: limit, value: used, 'aria-label': label }),
      hint(details.filter(Boolean).join(' ')),
    );
  });
  return element;
}

const keySteps = () =>
  walkThrough(
    t('chat.key_steps'),
    [
      t('chat.key_step_project'),
      ' ',
      outsideLink(`${GOOGLE_CONSOLE}/projectcreate`, t('chat.key_link_project')),
    ],
    [
      t('chat.key_step_enable'),
      ' ',
      outsideLink(`${GOOGLE_CONSOLE}/apis/library/youtube.googleapis.com`, 'YouTube Data API v3'),
    ],
    [
      t('chat.key_step_create'),
      ' ',
      outsideLink(`${GOOGLE_CONSOLE}/apis/credentials`, t('chat.key_link_credentials')),
    ],
    t('chat.key_step_paste'),
  );
