// The card for chat of a game in which viewers take turns: the queue of turns, and what earns one.

import { rich } from '../../overlays/shared/art.js';
import { fill, h } from '../../overlays/shared/dom.js';
import { platformMark } from '../../overlays/shared/platforms.js';
import { t } from '../../overlays/shared/texts.js';
import { clockTime } from '../chat/parts.js';
import { button, hint, notice, row, singlePress } from '../shared/controls.js';
import { confirm } from '../shared/dialog.js';
import { keepList } from '../shared/list.js';
import { live, watch } from '../shared/live.js';
import {
  durationFor,
  fold,
  numberFor,
  onlyIf,
  option,
  order,
  paidWarning,
  switchFor,
  textFor,
} from './desk.js';
import { chatCard } from './frame.js';
import { rewardControls } from './reward.js';
import { lastSaid } from './templates.js';

/** @typedef {string} TurnGame A queue's name, which for most games is their own. */

/** The next row moves under the pointer, so all rows share one guard. */
const skipTurn = singlePress((/** @type {TurnGame} */ game, /** @type {number} */ id) =>
  order('skip', { game, id }),
);

/** @param {TurnGame} game */
async function clear(game) {
  const count = live.audience[game].queue.length;
  if (
    await confirm({
      title: t('play.clear_title'),
      text: t('play.clear_text'),
      action: t('play.clear_action', { count }),
    })
  )
    order('clear', { game });
}

/** @param {TurnGame} game @param {AudienceLine['queue'][0]} turn */
function queueRow(game, { id, name, platform, cause }) {
  const skip = button(t('play.skip'), () => skipTurn(game, id), {
    'aria-label': `${t('play.skip')}: ${name}`,
  });
  return h(
    'li',
    {},
    h('span', {}, h('b', {}, rich(name), platformMark(platform)), hint(t(`strip.cause_${cause}`))),
    skip,
  );
}

/** @param {TurnGame} game */
function queueList(game) {
  const element = h('ul', 'audience-list audience-queue');
  const list = keepList(element, {
    key: ({ id }) => id,
    draw: (/** @type {AudienceLine['queue'][0]} */ turn) => queueRow(game, turn),
  });
  watch(
    () => live.audience[game].queue,
    (queue) => {
      list.show(queue);
      element.hidden = queue.length === 0;
    },
  );
  return element;
}

/** @param {import('../shell/game.js').Game} owner @param {TurnGame} game */
function queue(owner, game) {
  const state = h('p');
  const full = h('div', 'stack');
  const pause = button('', () => order('pause', { game, paused: !live.audience[game].paused }));
  const clears = button(t('play.clear'), () => clear(game), 'danger');
  const element = h('div', 'stack', state, row(pause, clears), queueList(game), full);
  watch(
    () => live.audience[game].paused,
    (paused) => fill(pause, paused ? t('play.play_turns') : t('play.pause_turns')),
  );
  watch(
    () => live.audience[game].turned_away,
    (count) => fill(full, count > 0 && notice('error', t('play.turned_away', { count }))),
  );
  watch(
    () => owner.state.view.chat,
    (chat) => {
      element.hidden = !chat;
      clears.disabled = !chat?.waiting;
      if (chat)
        state.textContent = [
          chat.paused && t('strip.paused'),
          chat.playing && `${t('strip.playing')}: ${chat.playing.name}`,
          t('play.waiting', { count: chat.waiting }),
        ]
          .filter(Boolean)
          .join(' · ');
    },
  );
  return element;
}

/** @param {AudienceLine['unplayed'][0]} turn */
function unplayedRow({ at, name, platform, cause, reason, no_refund: noRefund }) {
  const about = [t(`strip.cause_${cause}`), t(`play.miss_${reason}`)];
  if (cause === 'reward') about.push(t(noRefund ? 'play.not_refunded' : 'play.refunded'));
  return h(
    'li',
    {},
    h('small', {}, clockTime(at)),
    h('b', {}, rich(name), platformMark(platform)),
    hint(about.join(' · ')),
  );
}

/** Only the turns that were listed when the host was asked. @param {TurnGame} game */
async function dismiss(game) {
  const ids = /** @type {AudienceLine} */ (live.audience[game]).unplayed.map((turn) => turn.id);
  const question = {
    title: t('play.dismiss_title'),
    text: t('play.dismiss_text'),
    action: t('play.dismiss'),
  };
  if (await confirm(question)) await order('dismiss', { game, ids });
}

/** @param {TurnGame} game */
function unplayed(game) {
  const rows = h('ul', {
    class: 'audience-list audience-scroll',
    tabindex: 0,
    'aria-label': t('play.unplayed'),
  });
  const list = keepList(rows, { key: (turn) => turn.id, draw: unplayedRow });
  const older = hint();
  const dismisses = button(t('play.dismiss'), () => dismiss(game));
  const element = fold(t('play.unplayed'), hint(t('play.unplayed_help')), rows, older, row(dismisses));
  watch(
    () => live.audience[game].unplayed_total - live.audience[game].unplayed.length,
    (count) => fill(older, count > 0 && t('play.unplayed_older', { count })),
  );
  watch(
    () => live.audience[game].unplayed,
    (turns) => {
      element.hidden = turns.length === 0;
      list.show(turns);
    },
  );
  return element;
}

/**
 * @param {import('../shell/game.js').Game} owner
 * @param {{ queue: string, path: string, rewardTitle: string }} [own] For one of a game's several queues: its name, and where its options are.
 * @param {Child} [more] The game's own settings for chat.
 */
export function turnsCard(owner, own, more) {
  const game = own?.queue ?? owner.name;
  const path = own?.path ?? owner.name;
  const whole = (/** @type {string} */ key) => numberFor(`${path}.${key}`, t(`play.set_${key}`));
  const duration = (/** @type {string} */ key) => durationFor(`${path}.${key}`, t(`play.set_${key}`));
  return chatCard(
    owner,
    t('strip.turns'),
    queue(owner, game),
    switchFor(`${path}.command`, t('play.by_command')),
    onlyIf(() => option(`${path}.command`), textFor(`${path}.keyword`, t('play.keyword'))),
    rewardControls(path, own?.rewardTitle ?? t(`audience.reward_${game}`)),
    paidWarning(game),
    lastSaid(owner.name),
    unplayed(game),
    fold(
      t('play.other_ways'),
      switchFor(`${path}.sub`, t('play.by_sub')),
      switchFor(`${path}.super_chat`, t('play.by_super_chat')),
      ['gifts', 'bits', 'raiders'].map(whole),
      row(whole('tips'), textFor(`${path}.currency`, t('play.set_currency'), { maxlength: 3, size: 4 })),
      hint(t('play.amounts_help')),
    ),
    fold(
      t('play.limits'),
      ['cooldown_seconds', 'shared_cooldown_seconds'].map(duration),
      whole('cap'),
      hint(t('play.limits_help')),
    ),
    more,
  );
}
