// The strip and the corner card of any game in which viewers take turns.

import { t } from '../shared/audience.js';
import { ifMixed, platformName } from '../shared/platforms.js';
import { brief, dotted, listed } from './words.js';

/** @typedef {Omit<View, 'chat'> & { chat: TurnsChat | null }} TurnsView */

const WAYS_PER_LINE = 3;

/** @param {TurnsChat['earn']} earn */
function ways({ keyword, reward, sub, gifts, bits, super_chat: superChat, tips, currency, raiders }) {
  return [
    keyword && t('strip.by_command', { keyword }),
    reward && t('strip.by_reward', { title: reward }),
    reward === '' && t('strip.by_points'),
    sub && t('strip.by_sub'),
    gifts && t('strip.by_gifts', { count: gifts }),
    bits && t('strip.by_bits', { count: bits }),
    superChat && t('strip.by_super_chat'),
    tips && t('strip.by_tip', { amount: tips, currency }),
    raiders && t('strip.by_raid', { count: raiders }),
  ]
    .filter(Boolean)
    .map(String);
}

/** Who is next, or nothing. @param {TurnsChat} chat */
export function queueLine({ next, waiting }) {
  const names = next.map((turn) => turn.name);
  return waiting ? t('strip.next', { names: listed(names, waiting) }) : '';
}

/** The viewer whose draw is on the board. A draw that the host has made since is nobody's turn. @param {TurnsView} view */
export function turnOnBoard({ chat, show }) {
  return chat?.playing && chat.playing.name === show?.for ? chat.playing : null;
}

/** @param {TurnsView & { chat: TurnsChat }} view @returns {StripWords} */
export function turnStrip(view) {
  const { chat, status } = view;
  const [first = '', ...others] = ways(chat.earn);
  const queue = queueLine(chat);
  const playing = turnOnBoard(view);
  if (playing) {
    const platform = ifMixed(view, playing.platform);
    const label = dotted([
      t('strip.playing'),
      platform && platformName(platform),
      playing.cause !== 'command' && t(`strip.cause_${playing.cause}`),
      playing.rehearsal && t('strip.rehearsal'),
    ]);
    return { phase: 'playing', label, headline: playing.name, foot: queue || first };
  }
  if (status === 'over') return { phase: 'closed', label: t('overlay.ended'), headline: t('strip.thanks') };
  if (chat.paused)
    return { phase: 'paused', label: t('strip.turns'), headline: t('strip.paused'), foot: queue };
  // Many ways need both of the small lines.
  const above = others.length > WAYS_PER_LINE ? others.splice(0, Math.floor(others.length / 2)) : [];
  return {
    phase: 'open',
    label: dotted(above) || t('strip.get_turn'),
    headline: first,
    foot: queue || dotted(others),
  };
}

/** A card while anyone waits for a turn. @param {TurnsView} view @returns {CardWords | null} */
export function turnCard({ chat, title, status }) {
  if (!chat?.waiting || status === 'over') return null;
  const [way = t('strip.turns')] = ways(chat.earn);
  return {
    phase: chat.paused ? 'paused' : 'open',
    label: title,
    headline: chat.paused ? t('strip.paused') : brief(way, chat.earn.keyword),
    foot: queueLine({ ...chat, next: chat.next.slice(0, 1) }),
  };
}

/** @param {TurnsView} view */
export const isTurnPlaying = (view) => Boolean(view.chat?.playing);
