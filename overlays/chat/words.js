// What the strip says: how to take part, who must speak, and whose turn it is. It follows from the view and the time alone.

import { language, t } from '../shared/texts.js';
import { leftMs } from './countdown.js';

/** How long a claim's outcome stands before the strip goes back to an open entry. */
const VERDICT_MS = 8000;
const WAYS_PER_LINE = 3;

/** @param {(string | false | 0 | null | undefined)[]} parts */
const dotted = (parts) => parts.filter(Boolean).join(' · ');

/** @param {string[]} names @param {number} total */
const listed = (names, total) => names.join(', ') + (total > names.length ? ` +${total - names.length}` : '');

/** The extra tickets, in words. @param {GiveawayChat['tickets']} tickets */
export function ticketRule(tickets) {
  if (!tickets) return '';
  const tiers = [
    tickets.tier1,
    Math.max(tickets.tier1, tickets.tier2),
    Math.max(tickets.tier1, tickets.tier2, tickets.tier3),
  ];
  const subs =
    tiers[0] === tiers[2]
      ? t('strip.extra_subs', { count: tiers[0] })
      : t('strip.extra_tiers', { extras: tiers.map((extra) => `+${extra}`).join('/') });
  const rules = [
    tiers[2] && subs,
    tickets.vip && t('strip.extra_vip', { count: tickets.vip }),
    tickets.moderator && t('strip.extra_moderator', { count: tickets.moderator }),
  ];
  return t('strip.extra', { rules: rules.filter(Boolean).join(', ') });
}

/** @param {GiveawayChat} chat @param {number} nowMs @returns {StripWords} */
function claiming({ claims, unclaimed }, nowMs) {
  const waiting = claims.filter((claim) => claim.timer);
  const timer = /** @type {ChatTimer} */ (waiting[0].timer);
  const foot =
    'left_ms' in timer ? t('strip.clock_paused') : leftMs(timer, nowMs) === 0 ? t('strip.last_call') : '';
  return {
    phase: 'claim',
    label: t('strip.claim'),
    headline: listed(
      waiting.map((claim) => claim.name),
      unclaimed,
    ),
    foot,
    timer,
  };
}

/** @param {View & { chat: GiveawayChat, entrants: number }} view @param {number} nowMs @returns {StripWords} */
function giveaway({ chat, entrants, status }, nowMs) {
  const { entry, claims, unclaimed } = chat;
  if (unclaimed > 0) return claiming(chat, nowMs);
  const until = (claims[0]?.at ?? 0) + VERDICT_MS;
  if (claims[0] && status !== 'showing' && (!entry || nowMs < until)) {
    return {
      phase: claims[0].status,
      label: t(`strip.${claims[0].status}`),
      headline: claims[0].name,
      until,
    };
  }
  const foot = ticketRule(chat.tickets);
  if (!entry)
    return {
      phase: 'closed',
      label: t('picker.entrants', { count: entrants }),
      headline: t('strip.closed'),
      foot,
    };
  const { keyword, timer, only } = entry;
  if (entry.closing || (timer && leftMs(timer, nowMs) === 0))
    return { phase: 'closing', label: t('strip.counting'), headline: t('strip.closed'), foot };
  const roles = new Intl.ListFormat(language(), { type: 'conjunction' }).format(
    only.map((role) => t(`strip.for_${role}`)),
  );
  const label =
    timer && 'left_ms' in timer
      ? t('strip.clock_paused')
      : only.length
        ? t('strip.only', { roles })
        : t('strip.free');
  return {
    phase: 'open',
    label,
    headline: keyword ? t('strip.enter', { keyword }) : t('strip.enter_all'),
    foot,
    timer,
  };
}

/** @param {TurnsChat['earn']} earn */
function ways({ keyword, reward, sub, gifts, bits, super_chat: superChat, raiders }) {
  return [
    keyword && t('strip.by_command', { keyword }),
    reward && t('strip.by_reward', { title: reward }),
    sub && t('strip.by_sub'),
    gifts && t('strip.by_gifts', { count: gifts }),
    bits && t('strip.by_bits', { count: bits }),
    superChat && t('strip.by_super_chat'),
    raiders && t('strip.by_raid', { count: raiders }),
  ]
    .filter(Boolean)
    .map(String);
}

/** @param {View & { chat: TurnsChat, bonus?: { step: string, for: string | null } | null }} view @returns {StripWords} */
function turns({ chat, bonus, status }) {
  const { playing, next, waiting, paused, pick_keyword: keyword } = chat;
  const [first = '', ...others] = ways(chat.earn);
  const queue = waiting
    ? t('strip.next', {
        names: listed(
          next.map((turn) => turn.name),
          waiting,
        ),
      })
    : '';
  if (playing && keyword && bonus?.step === 'pick' && status !== 'showing') {
    return { phase: 'pick', label: playing.name, headline: t('strip.pick', { keyword }), foot: queue };
  }
  if (playing) {
    const label = dotted([
      t('strip.playing'),
      playing.cause !== 'command' && t(`strip.cause_${playing.cause}`),
      playing.rehearsal && t('strip.rehearsal'),
    ]);
    return { phase: 'playing', label, headline: playing.name, foot: queue || first };
  }
  if (status === 'over')
    return { phase: 'closed', label: t('overlay.round_over'), headline: t('strip.thanks') };
  if (paused) return { phase: 'paused', label: t('strip.turns'), headline: t('strip.paused'), foot: queue };
  // Many ways need both of the small lines.
  const above = others.length > WAYS_PER_LINE ? others.splice(0, Math.floor(others.length / 2)) : [];
  return {
    phase: 'open',
    label: dotted(above) || t('strip.get_turn'),
    headline: first,
    foot: queue || dotted(others),
  };
}

/** @param {View & { chat: BingoChat, called: number[] }} view @returns {StripWords} */
function bingo({ chat, called, status }) {
  const foot = t('strip.show_card', { keyword: chat.card_keyword });
  const deal = t('strip.get_card', { keyword: chat.keyword });
  if (status === 'over') return { phase: 'closed', label: t('strip.next_game'), headline: deal };
  if (called.length === 0 && status === 'ready')
    return { phase: 'open', label: t('strip.free_cards'), headline: deal, foot };
  const headline = chat.claims ? t('strip.call_bingo', { keyword: chat.claim_keyword }) : foot;
  return {
    phase: 'playing',
    label: t('strip.cards_marked'),
    headline,
    foot: chat.claims ? foot : t('strip.join_next', { keyword: chat.keyword }),
  };
}

/** @param {string} game @param {any} view One that has `chat`. @param {number} nowMs @returns {StripWords} */
export const stripWords = (game, view, nowMs) =>
  (game === 'picker' ? giveaway : game === 'bingo' ? bingo : turns)(view, nowMs);

/** Whether viewers are being asked to act, so that the stage must stay. @param {any} chat */
export const awaitsViewers = (chat) => Boolean(chat?.entry || chat?.unclaimed || chat?.playing);
