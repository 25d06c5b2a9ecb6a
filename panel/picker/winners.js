// A card for each winner of the round: who they are, what they said, their clock, and their prize.

import { claimTimer, clockFace, leftMs } from '../../overlays/chat/countdown.js';
import { rich } from '../../overlays/shared/art.js';
import { serverNow } from '../../overlays/shared/clock.js';
import { h } from '../../overlays/shared/dom.js';
import { t } from '../../overlays/shared/texts.js';
import { order } from '../audience/desk.js';
import { EXTEND_SECONDS } from '../audience/gap.js';
import { get, send } from '../shared/api.js';
import { button, hint, row } from '../shared/controls.js';
import { live, watch } from '../shared/live.js';
import { createPager } from '../shared/pager.js';
import { toast } from '../shared/toast.js';
import {
  copyKeyButton,
  deliveredTick,
  detailsButton,
  isOver,
  reach,
  statePill,
  winsChange,
} from '../wins/controls.js';
import { askReroll } from './reroll.js';

/** @import { Game } from '../shell/game.js' */
/** @typedef {Omit<ListedWin, 'key'> & { hasKey: boolean, chat?: AudienceWinner }} Winner */

const PAGE = 25;
const WORDS_SHOWN = 2;
const CLAIM_TONES = { not_asked: null, waiting: 'wait', claimed: 'good', silent: 'bad' };

/** A page of the round's wins, newest first. @param {Game} game @returns {Promise<{ total: number, rows: Winner[] }>} */
export async function readWinners(game, offset = 0, limit = PAGE) {
  /** @type {WinList} */
  const { total, wins } = await get(
    `/api/wins?round=${game.state.view.round}&offset=${offset}&limit=${limit}`,
  );
  // A win that an earlier version stored has no place.
  const held = game.state.view.winners;
  const rows = wins.map(({ key, ...win }) => {
    const place =
      win.place ?? held.find((/** @type {PickerWinner} */ { name }) => name === win.name)?.place ?? null;
    const chat = live.audience.winners.find((winner) => winner.place === place && winner.name === win.name);
    return { ...win, place, hasKey: key !== null, chat: isOver(win.state) ? undefined : chat };
  });
  return { total, rows };
}

/** @param {AudienceWinner} winner */
function claimWords(winner) {
  const { status } = winner;
  const timer = claimTimer(winner);
  if (!timer) return status === 'not_asked' ? '' : t(`play.claim_${status}`);
  if ('left_ms' in timer) return `${clockFace(timer, 0)} ${t('play.paused')}`;
  return leftMs(timer, serverNow()) > 0 ? clockFace(timer, serverNow()) : t('play.claim_reading');
}

/** @param {Winner} winner */
function standing({ state, chat, place }) {
  if (!chat || chat.status === 'not_asked' || state === 'delivered') return statePill(state);
  const attributes = {
    'data-tone': CLAIM_TONES[chat.status],
    'data-status': chat.status,
    'data-clock': place,
  };
  return h('span', { class: 'pill', ...attributes }, claimWords(chat));
}

/** @param {string} name */
async function sendToRing(name) {
  if (await send('/api/ring/draw', { for: name })) toast(t('picker.sent_to_ring', { name }));
}

/** @param {Winner} winner @returns {[string, () => unknown][]} */
function extras({ name, place, chat, state }) {
  /** @type {[string, () => unknown][]} */
  const found = [];
  if (name && !isOver(state)) found.push([t('picker.to_ring'), () => sendToRing(name)]);
  if (chat?.status === 'waiting' || chat?.status === 'silent') {
    found.push([t('play.accept'), () => order('accept', { place })]);
  }
  if (chat?.status === 'waiting') {
    found.push([
      t('play.extend', { count: EXTEND_SECONDS }),
      () => order('resume', { seconds: EXTEND_SECONDS }),
    ]);
  }
  return found;
}

/** @param {AudienceWinner} winner */
function words({ messages }) {
  const lines = messages.slice(-WORDS_SHOWN).map(({ text }) => h('li', { title: text }, rich(text)));
  return h('ul', 'winner-words', lines.length ? lines : h('li', 'hint', t('play.no_words')));
}

/** @param {Game} game @param {Winner} winner */
function winnerCard(game, winner) {
  const { name, prize, state, reason, chat } = winner;
  const details = detailsButton({ ...winner, profile: chat?.account.profile }, extras(winner));
  if (isOver(state)) {
    const about = hint(h('s', {}, rich(name ?? '')), ' · ', rich(reason ?? prize));
    return h(
      'div',
      { class: 'winner-head', 'data-state': state },
      about,
      statePill(state),
      winner.hasKey && details,
    );
  }
  const reroll = button(t('picker.reroll'), () => askReroll(game, [winner]), {
    'aria-label': `${t('picker.reroll')}: ${name}`,
  });
  const where = chat?.account.rehearsal ? t('chat.rehearsal') : reach(winner);
  return h(
    'div',
    { class: 'winner', 'data-state': state },
    h('div', 'winner-head', h('b', {}, rich(name ?? '')), standing(winner), details),
    hint(h('span', 'winner-prize', rich(prize)), where && [' · ', where]),
    chat && words(chat),
    row(reroll, winner.hasKey && copyKeyButton(winner), deliveredTick(winner)),
  );
}

/** @param {Game} game */
export function winnersList(game) {
  const pager = createPager({
    size: PAGE,
    read: (offset, limit) => readWinners(game, offset, limit),
    key: ({ id }) => id,
    draw: (winner) => winnerCard(game, winner),
    empty: () => t('picker.no_winners_yet'),
  });
  watch(() => [winsChange(), live.audience.winners], pager.refresh);
  watch(
    () => [game.state.view.round, game.state.view.draws],
    () => {
      pager.goTo(0);
      pager.element.parentElement?.scrollTo(0, 0);
    },
  );
  // The game is refreshed each second while a clock runs.
  watch(
    () => game.state.refreshes,
    () => {
      for (const winner of live.audience.winners.filter(claimTimer)) {
        const clock = pager.element.querySelector(`[data-clock="${winner.place}"][data-status="waiting"]`);
        if (clock) clock.textContent = claimWords(winner);
      }
    },
  );
  return pager.element;
}
