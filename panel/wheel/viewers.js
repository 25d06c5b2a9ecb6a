// Each wheel's place in chat: the card of the wheel that is shown, and a list of the others that viewers can spin.

import { rich } from '../../overlays/shared/art.js';
import { h } from '../../overlays/shared/dom.js';
import { t } from '../../overlays/shared/texts.js';
import { order, pathStep } from '../audience/desk.js';
import { turnsCard } from '../audience/turns.js';
import { button, card, hint, row } from '../shared/controls.js';
import { keepList } from '../shared/list.js';
import { live, watch } from '../shared/live.js';

/** @import { Game } from '../shell/game.js' */

const REWARD_TITLE_MAX = 45;

/** @param {string} id */
const queueOf = (id) => `wheel:${id}`;

/** @returns {Record<string, any>} */
const optionsByWheel = () => live.audience.options.wheels;

/** Gives the wheel a keyword that no other has, and a reward named after it. Neither is on yet. @param {WheelView & View} view */
function setUp({ wheel, title }) {
  const taken = Object.values(optionsByWheel()).map(({ keyword }) => keyword);
  let keyword = '!wheel';
  for (let number = 2; taken.includes(keyword); number++) keyword = `!wheel${number}`;
  const rewardTitle = [...title].slice(0, REWARD_TITLE_MAX).join('');
  return order('options', { wheels: { [wheel]: { keyword, reward_title: rewardTitle } } });
}

/** @param {Game} game */
export function chatCards(game) {
  const offer = card(
    t('wheel.viewers'),
    hint(t('wheel.viewers_help')),
    row(button(t('wheel.let_viewers'), () => setUp(game.state.view))),
  );
  const element = h('div', 'wheel-chat', offer);
  /** A card follows its wheel for good, so each is made once. @type {Map<string, HTMLElement>} */
  const cards = new Map();
  watch(
    () => ({ shown: game.state.view.wheel, known: Object.keys(optionsByWheel()) }),
    ({ shown, known }) => {
      const wasOffering = !offer.hidden && element.isConnected;
      offer.hidden = known.includes(shown);
      if (offer.hidden && !cards.has(shown)) {
        const own = turnsCard(game, {
          queue: queueOf(shown),
          path: `wheels.${pathStep(shown)}`,
          rewardTitle: t('audience.reward_wheel', { id: shown }),
        });
        own.open ||= wasOffering;
        cards.set(shown, element.appendChild(own));
      }
      for (const [id, own] of cards) own.hidden = id !== shown;
    },
  );
  return element;
}

/** @param {WheelListed} wheel */
function standing({ id, title, is_spent: isSpent }) {
  const [options, { queue, unplayed }] = [optionsByWheel()[id], live.audience[queueOf(id)]];
  const facts = [
    options.command && options.keyword,
    options.reward && (options.reward_title || t('audience.reward_wheel', { id })),
    isSpent && t('wheel.empty'),
    queue.length > 0 && t('play.waiting', { count: queue.length }),
    unplayed.length > 0 && `${t('play.unplayed')}: ${unplayed.length}`,
  ];
  return { id, title: title || id, facts: facts.filter(Boolean).join(' · ') };
}

/** @param {Game} game */
export function otherWheels(game) {
  /** @param {ReturnType<typeof standing>} wheel */
  const draw = ({ id, title, facts }) =>
    h(
      'li',
      {},
      h('span', {}, h('b', {}, rich(title)), hint(facts)),
      button(t('wheel.show'), () => game.send('show', { wheel: id }), {
        'aria-label': `${t('wheel.show')}: ${title}`,
      }),
    );
  const rows = h('ul', 'audience-list audience-queue');
  const list = keepList(rows, { key: ({ id }) => id, draw });
  const element = card(t('wheel.other_wheels'), rows);
  const isOther = (/** @type {WheelListed} */ { id }) =>
    id in optionsByWheel() && id !== game.state.view.wheel;
  watch(
    () => /** @type {WheelListed[]} */ (game.state.desk?.wheels ?? []).filter(isOther).map(standing),
    (wheels) => {
      element.hidden = wheels.length === 0;
      list.show(wheels);
    },
  );
  return element;
}
