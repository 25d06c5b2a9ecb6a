// The picker's entry from chat: its state, its rules, its part of the big action, and its words in the top bar.

import { claimTimer, clockFace, leftMs, nextTick } from '../../../overlays/chat/countdown.js';
import { serverNow } from '../../../overlays/shared/clock.js';
import { fill, h } from '../../../overlays/shared/dom.js';
import { t } from '../../../overlays/shared/texts.js';
import { button, hint, notice, row, toggle } from '../../shared/controls.js';
import { formatDuration } from '../../shared/duration.js';
import { live, watch } from '../../shared/live.js';
import { twinNotices } from '../../shared/twins.js';
import {
  bind,
  durationFor,
  fold,
  numberFor,
  onlyIf,
  order,
  paidWarning,
  switchFor,
  textFor,
  unbroken,
  wasTaken,
} from '../../audience/desk.js';
import { chatCard, hasChat } from '../../audience/frame.js';
import { EXTEND_SECONDS } from '../../audience/gap.js';
import { givingRules, uncountedGifts } from './giving.js';
import { repeatRules, repeatState } from './repeat.js';
import { lastSaid } from '../../audience/templates.js';

/** @import { Game } from '../../shell/game.js' */

const ROLES = ['subscriber', 'vip', 'moderator', 'follower'];

/** @param {Game} game */
const open = async (game) => (await wasTaken()) && game.send('open');

/** @param {GiveawayChat['entry'] | undefined} entry */
const isClosing = (entry) =>
  Boolean(entry && (entry.closing || (entry.timer && leftMs(entry.timer, serverNow()) === 0)));

/** The big action, while chat has a say in it. @param {Game} game @returns {Action | undefined} */
export function entryAction(game) {
  const { view } = game.state;
  if (view.step === 'wait' && !view.lock)
    return { label: t('play.closing'), disabled: t('play.closing_reason') };
  // Not awaited: the answer comes only after the last read, and the button must say so meanwhile.
  if (view.step === 'close') return { label: t('play.close'), run: () => void game.go() };
  if (view.step === 'reroll') {
    const silent = live.audience.winners.find((winner) => winner.status === 'silent');
    return { label: t('play.redraw_silent', { name: silent?.name ?? '' }), run: () => game.go() };
  }
  if (view.step === 'open' && hasChat(live.chat))
    return { label: t('play.open'), run: async () => (await wasTaken()) && game.go() };
}

/** @param {View} view @returns {ChatTimer | undefined} */
const timerOf = (view) => {
  const chat = /** @type {GiveawayChat | null | undefined} */ (view.chat);
  return (
    claimTimer(chat?.claims[0]) ?? (isClosing(chat?.entry) ? undefined : (chat?.entry?.timer ?? undefined))
  );
};

/** The time left, for the top bar. @param {View} view */
export function timeLeft(view) {
  const timer = timerOf(view);
  return timer
    ? ` · ${clockFace(timer, serverNow())}${'left_ms' in timer ? ` ${t('play.paused')}` : ''}`
    : '';
}

/** Redraws the game each second while a clock runs, and when anything else that the big action reads changes. @param {Game} game */
function keepFresh(game) {
  let tick = 0;
  watch(
    () => game.state,
    ({ view }) => {
      clearTimeout(tick);
      const timers = [
        view.chat?.entry?.timer,
        view.chat?.repeat?.timer,
        ...live.audience.winners.map(claimTimer),
      ];
      const next = Math.min(...timers.map((timer) => nextTick(timer, serverNow())));
      if (next < Infinity) tick = window.setTimeout(() => game.refresh(), next - serverNow());
    },
  );
  watch(
    () => [hasChat(live.chat), live.audience.winners.map((winner) => [winner.status, claimTimer(winner)])],
    () => game.refresh(),
  );
}

function filters() {
  /** @type {ReturnType<typeof toggle>[]} */
  const switches = ROLES.map((role) =>
    toggle(t(`play.only_${role}`), () => change(ROLES.filter((_, index) => switches[index].input.checked))),
  );
  const change = bind('entry.only', (only) =>
    switches.forEach((control, index) => control.set(only.includes(ROLES[index]))),
  );
  const needsSignIn = notice('advice', t('play.followers_help'));
  const followers = onlyIf(({ entry }) => entry.only.includes('follower'), needsSignIn);
  watch(
    () => live.chat.can_post,
    (isSignedIn) => (needsSignIn.dataset.tone = isSignedIn ? 'info' : 'error'),
  );
  return fold(
    t('play.who'),
    hint(t('play.who_help')),
    switches.map((control) => control.element),
    followers,
    switchFor('entry.broadcaster', t('play.broadcaster')),
  );
}

/** @param {Game} game */
function rules(game) {
  const extra = (/** @type {string} */ key) => numberFor(`tickets.${key}`, t(`play.tickets_${key}`));
  const word = (/** @type {string} */ key, /** @type {string} */ use) =>
    textFor(`moderators.${key}_keyword`, t(`audience.use_${use}`));
  return [
    filters(),
    fold(
      t('play.tickets'),
      hint(t('play.tickets_help')),
      row(['tier1', 'tier2', 'tier3', 'vip', 'moderator'].map(extra)),
      textFor('tickets_keyword', t('audience.use_tickets')),
    ),
    givingRules(),
    repeatRules(game),
    fold(
      t('play.claiming'),
      durationFor('claim.seconds', t('play.claim_seconds'), t('play.claim_help')),
      onlyIf(({ claim }) => claim.seconds, switchFor('claim.redraw', t('play.claim_redraw'))),
    ),
    fold(
      t('play.moderators'),
      switchFor('moderators.on', t('play.moderators_on')),
      onlyIf(
        ({ moderators }) => moderators.on,
        row(word('open', 'open'), word('close', 'close'), word('draw', 'winner')),
        switchFor('moderators.reroll', t('play.moderators_reroll')),
        onlyIf(({ moderators }) => moderators.reroll, word('reroll', 'reroll')),
        switchFor('moderators.tickets', t('play.moderators_tickets')),
        onlyIf(({ moderators }) => moderators.tickets, word('tickets', 'grant'), hint(t('play.grant_help'))),
      ),
    ),
  ];
}

function limits() {
  const element = h('div', 'stack');
  function counts() {
    const { over_limit: refused, checking } = live.audience.refused;
    return { refused, checking, lost: live.chat.refused };
  }
  watch(counts, ({ refused, lost, checking }) =>
    fill(
      element,
      refused > 0 && notice('error', t('play.over_limit', { count: refused })),
      lost > 0 && notice('error', t('play.lost', { count: lost })),
      checking > 0 && hint(t('play.checking', { count: checking })),
    ),
  );
  return element;
}

/** How viewers enter, for the host to change. @param {Game} game */
export function entryRules(game) {
  const setup = h(
    'div',
    'stack',
    row(
      onlyIf(({ entry }) => !entry.everyone, textFor('entry.keyword', t('play.keyword'))),
      durationFor('entry.seconds', t('play.seconds')),
    ),
    hint(t('play.seconds_help')),
    switchFor('entry.everyone', t('play.everyone')),
  );
  watch(
    () => Boolean(game.state.view.chat?.entry),
    (isOpen) => (setup.hidden = isOpen),
  );
  return chatCard(game, t('play.entry'), setup, paidWarning('picker'), rules(game));
}

/** What viewers will be asked once entry opens. */
function closedWords() {
  const { keyword, everyone, seconds } = live.audience.options.entry;
  const how = everyone ? t('play.closed_for_all') : t('play.closed_for', { keyword: unbroken(keyword) });
  return seconds ? `${how} ${t('play.closes_after', { time: formatDuration(seconds) })}` : how;
}

/** @param {GiveawayChat['entry'] | undefined} entry */
function stateWords(entry) {
  if (!entry) return hasChat(live.chat) ? closedWords() : t('play.no_chat_yet');
  if (isClosing(entry)) return t('play.closing_reason');
  return entry.keyword ? t('play.open_for', { keyword: unbroken(entry.keyword) }) : t('play.open_for_all');
}

/** Whether entry is open, and the buttons that open and close it. @param {Game} game */
export function entryState(game) {
  keepFresh(game);
  const state = h('p');
  const opens = button(t('play.open'), () => open(game));
  const closes = button(t('play.close'), () => game.send('close'));
  const closesNow = button(t('play.close_now'), () => game.send('close', { now: true }));
  const extend = button(t('play.extend', { count: EXTEND_SECONDS }), () =>
    order('resume', { seconds: EXTEND_SECONDS }),
  );
  watch(
    () => ({ ...game.state, rules: live.audience.options.entry }),
    ({ view }) => {
      /** @type {GiveawayChat['entry'] | undefined} */
      const entry = view.chat?.entry;
      const closing = isClosing(entry);
      opens.hidden = Boolean(entry);
      closes.hidden = !entry || closing;
      closesNow.hidden = !closing;
      extend.hidden = !entry?.timer || closing;
      opens.disabled = view.status === 'over' || Boolean(view.lock);
      state.textContent = stateWords(entry);
    },
  );
  return [
    row(opens, closes, closesNow, extend),
    state,
    repeatState(game),
    limits(),
    twinNotices(game, (name) => t('picker.twin', { name })),
    uncountedGifts(),
    paidWarning('picker'),
    lastSaid(game.name),
  ];
}
