// Channel points as a way to earn a turn: a reward that glassdrum makes, or one that the streamer has.

import { rich } from '../../overlays/shared/art.js';
import { fill, h } from '../../overlays/shared/dom.js';
import { number, t } from '../../overlays/shared/texts.js';
import { plainInput } from '../chat/parts.js';
import { get } from '../shared/api.js';
import { button, field, hint, notice, row } from '../shared/controls.js';
import { ask, openDialog } from '../shared/dialog.js';
import { keepList } from '../shared/list.js';
import { live, watch } from '../shared/live.js';
import { option, setOption, textFor } from './desk.js';

const TITLE_MAX = 45;

/** Nothing is made on Twitch until the host has named and priced it. @param {string} path @param {string} usualTitle */
function nameAndPrice(path, usualTitle) {
  const options = option(path);
  const title = plainInput({ value: options.reward_title || usualTitle, maxlength: TITLE_MAX });
  const cost = h('input', { type: 'number', min: 1, max: 1e8, required: true, value: options.reward_cost });
  ask({
    title: t('play.by_reward'),
    fields: [
      field(t('play.reward_title'), title),
      field(t('play.reward_cost'), cost),
      live.chat.points.status === 'off'
        ? notice('advice', t('play.reward_needs_sign_in'))
        : hint(t('play.reward_refunds')),
    ],
    action: t(options.reward ? 'play.reward_save' : 'play.reward_create'),
    submit: () =>
      setOption(path, { reward: true, reward_title: title.value, reward_cost: cost.valueAsNumber }),
  });
}

/** @param {string} path */
async function chooseExisting(path) {
  /** Those that Twitch has listed. @type {ChatReward[]} */
  let listed = [];

  /** @param {ChatReward & Partial<Redeemed>} reward */
  function rewardRow({ id, title, cost, name, text }) {
    const heard = name && t('play.reward_redeemed_by', { name, text: text ?? '' });
    const use = button(t('play.reward_use'), async () => {
      if (await setOption(path, { reward_id: id, reward_label: title })) dialog.close();
    });
    const about = hint(cost > 0 ? t('play.reward_points', { cost: number(cost) }) : heard);
    return h('li', {}, h('span', {}, h('b', {}, rich(title || t('play.reward_unnamed'))), about), use);
  }

  const list = keepList(h('ul', 'audience-list audience-queue'), { key: ({ id }) => id, draw: rewardRow });
  const how = h('p', { role: 'status' });
  const watcher = watch(
    () => ({ redeemed: live.chat.redeemed, reach: reachOfRedeems() }),
    ({ redeemed, reach }) => {
      const heard = redeemed.filter(({ id }) => !listed.some((reward) => reward.id === id));
      list.show([...heard.reverse(), ...listed]);
      how.textContent = listed.length > 0 ? t('play.reward_choose') : t(`play.reward_how_${reach}`);
    },
  );
  const dialog = openDialog({
    title: t('play.reward_existing'),
    body: [how, list.element, notice('advice', t('play.reward_no_refund'))],
  });
  dialog.closed.then(watcher.stop);
  // Without the list, redeeming it once still works.
  listed = (await get('/api/chat/rewards').catch(() => ({ rewards: [] }))).rewards;
  watcher.redraw();
}

/** Which redeems can be heard: all, those that ask for text, or none. */
function reachOfRedeems() {
  const { points, streamerbot, twitch } = live.chat;
  if (points.status === 'connected' || streamerbot.platforms?.includes('twitch')) return 'all';
  return twitch.status === 'off' ? 'none' : 'text';
}

/** @param {string} path @param {string} usualTitle */
function ownReward(path, usualTitle) {
  const { reward, reward_title: title, reward_cost: cost } = option(path);
  if (!reward) return button(t('play.reward_new'), () => nameAndPrice(path, usualTitle));
  const { status, problem, message } = live.chat.points;
  const trouble = status === 'off' ? t('play.reward_needs_sign_in') : (problem ?? message);
  return [
    h('p', {}, h('b', {}, rich(title || usualTitle)), ' · ', t('play.reward_points', { cost: number(cost) })),
    trouble && notice('error', trouble),
    row(
      button(t('play.reward_change'), () => nameAndPrice(path, usualTitle)),
      button(t('play.reward_hide'), () => setOption(`${path}.reward`, false), 'quiet'),
    ),
  ];
}

/** @param {string} path @param {HTMLElement} labelField */
function existingReward(path, labelField) {
  if (!option(path).reward_id) return button(t('play.reward_existing'), () => void chooseExisting(path));
  const stop = () => setOption(path, { reward_id: '', reward_label: '' });
  return [
    h('p', {}, t('play.reward_earns')),
    labelField,
    hint(t('play.reward_no_refund')),
    reachOfRedeems() === 'none' && notice('error', t('play.reward_how_none')),
    row(button(t('play.reward_stop'), stop, 'quiet')),
  ];
}

/** @param {string} path Of the queue's options, such as `ring`. @param {string} usualTitle */
export function rewardControls(path, usualTitle) {
  const own = h('div', 'stack');
  const existing = h('div', 'stack');
  const labelField = textFor(`${path}.reward_label`, t('play.reward_label'), { maxlength: TITLE_MAX });
  const keys = (/** @type {string[]} */ ...names) => names.map((name) => option(`${path}.${name}`));
  watch(
    () => [keys('reward', 'reward_title', 'reward_cost'), live.chat.points],
    () => option(path) && fill(own, ownReward(path, usualTitle)),
  );
  watch(
    () => [keys('reward_id'), reachOfRedeems()],
    () => option(path) && fill(existing, existingReward(path, labelField)),
  );
  return h('fieldset', 'field', h('legend', {}, t('play.by_reward')), h('div', 'stack', existing, own));
}
