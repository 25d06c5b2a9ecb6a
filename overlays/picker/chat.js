// What the picker says to chat, on the strip and on the corner card: how to enter, and who must speak.

import { claimTimer, leftMs } from '../chat/countdown.js';
import { brief, dotted, listed } from '../chat/words.js';
import { language, t } from '../shared/audience.js';
import { ifMixed, withPlatform } from '../shared/platforms.js';

/** How long a claim's outcome stands before the strip goes back to an open entry. */
const VERDICT_MS = 8000;

/** @param {NonNullable<GiveawayChat['tickets']>} tickets */
function roleRules(tickets) {
  const tiers = [
    tickets.tier1,
    Math.max(tickets.tier1, tickets.tier2),
    Math.max(tickets.tier1, tickets.tier2, tickets.tier3),
  ];
  const subs =
    tiers[0] === tiers[2]
      ? t('strip.extra_subs', { count: tiers[0] })
      : t('strip.extra_tiers', { extras: tiers.map((extra) => `+${extra}`).join('/') });
  return [
    tiers[2] && subs,
    tickets.vip && t('strip.extra_vip', { count: tickets.vip }),
    tickets.moderator && t('strip.extra_moderator', { count: tickets.moderator }),
  ];
}

/** @param {NonNullable<GiveawayChat['earn']>} earn */
function givingRules({ bits, gifts, tips, currency, cap }) {
  const digits = Number.isInteger(tips) ? { maximumFractionDigits: 0, minimumFractionDigits: 0 } : {};
  const amount = tips.toLocaleString(language(), { style: 'currency', currency, ...digits });
  return [
    bits && t('strip.extra_bits', { count: bits }),
    gifts && t('strip.extra_gifts', { count: gifts }),
    tips && t('strip.extra_tips', { amount }),
    cap && t('strip.extra_cap', { count: cap }),
  ];
}

/** The extra tickets, in words. @param {Partial<GiveawayChat> | null} chat */
export function ticketRule(chat) {
  const rules = [
    ...(chat?.tickets ? roleRules(chat.tickets) : []),
    ...(chat?.earn ? givingRules(chat.earn) : []),
  ];
  return rules.length ? t('strip.extra', { rules: rules.filter(Boolean).join(', ') }) : '';
}

/** @param {PickerView} view @param {ChatClaim} claim */
function claimant(view, { place, name }) {
  const platform = view.winners.find((winner) => winner.place === place)?.platform;
  return withPlatform(name, ifMixed(view, platform));
}

/** @param {PickerView & { chat: GiveawayChat }} view @param {number} nowMs @returns {StripWords} */
function claiming(view, nowMs) {
  const { claims, unclaimed } = view.chat;
  const waiting = claims.filter(claimTimer);
  const timer = /** @type {ChatTimer} */ (claimTimer(waiting[0]));
  const foot =
    'left_ms' in timer ? t('strip.clock_paused') : leftMs(timer, nowMs) === 0 ? t('strip.last_call') : '';
  return {
    phase: 'claim',
    label: t('strip.claim'),
    headline: listed(
      waiting.map((claim) => claimant(view, claim)),
      unclaimed,
    ),
    foot,
    timer,
  };
}

/** @param {PickerView & { chat: GiveawayChat }} view @param {number} nowMs @returns {StripWords} */
export function strip(view, nowMs) {
  const { chat, entrants, status } = view;
  const { entry, repeat, claims, unclaimed } = chat;
  if (unclaimed > 0) return claiming(view, nowMs);
  const until = (claims[0] && 'at' in claims[0] ? claims[0].at : 0) + VERDICT_MS;
  if (claims[0] && status !== 'showing' && (!(entry || repeat) || nowMs < until)) {
    return {
      phase: claims[0].status,
      label: t(`strip.${claims[0].status}`),
      headline: claimant(view, claims[0]),
      until,
    };
  }
  const foot = ticketRule(chat);
  if (!entry && repeat) {
    const label = t('picker.entrants', { count: entrants });
    return { phase: 'repeat', label, headline: t('strip.next_draw'), foot, timer: repeat.timer };
  }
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
    label: dotted([label, !timer && repeat && t('strip.next_draw')]),
    headline: keyword ? t('strip.enter', { keyword }) : t('strip.enter_all'),
    foot,
    timer: timer ?? repeat?.timer,
  };
}

/** @param {PickerView & { chat: GiveawayChat | null }} view @param {number} nowMs @returns {CardWords | null} */
export function card(view, nowMs) {
  const { chat } = view;
  if (!chat) return null;
  const said = strip({ ...view, chat }, nowMs);
  if (said.phase === 'closed' || (said.until ?? Infinity) <= nowMs) return null;

  if (['open', 'closing', 'repeat'].includes(said.phase)) {
    // The card has no room to say that entry is free.
    const isRestricted = said.phase === 'open' && !said.label.startsWith(t('strip.free'));
    const countsToDraw = said.phase === 'open' && chat.repeat && !chat.entry?.timer;
    const note = isRestricted ? said.label : countsToDraw && t('strip.next_draw');
    const foot = dotted([t('picker.entrants', { count: view.entrants }), note]);
    return {
      ...said,
      label: view.prize ?? view.title,
      headline: brief(said.headline, said.phase === 'open' ? chat.entry?.keyword : null),
      foot,
      art: view.prize_art ?? undefined,
      lasting: true,
    };
  }
  const winner = view.winners.find(({ place }) => place === chat.claims[0].place);
  const foot = said.foot || (winner?.prize ?? '');
  return {
    ...said,
    foot,
    art: { emoji: winner?.emoji, picture: winner?.picture },
    lasting: said.phase === 'claim',
  };
}
