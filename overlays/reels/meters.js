// What stands under the reels: balance, bet and win, the leaders, and the stream prizes.

import { art } from '../shared/art.js';
import { changed, fill, h } from '../shared/dom.js';
import { fitText } from '../shared/fit.js';
import { number, t } from '../shared/audience.js';
import { symbolName } from './words.js';

const MEDALS = ['🥇', '🥈', '🥉'];

/** @param {string} name */
function createMeter(name) {
  const [label, value] = [h('div', 'reels-meter-label'), h('div', 'reels-meter-value gd-display')];
  return {
    element: h('div', { class: 'reels-meter gd-plate', 'data-meter': name }, label, value),
    /** @param {string} small @param {string} large */
    set(small, large) {
      fitText(label, small, 0.7);
      fitText(value, large, 0.4);
    },
  };
}

/** @param {ReelsStanding} leader @param {number} index */
const leaderRow = ({ name, coins }, index) =>
  h(
    'div',
    'reels-leader',
    art({ emoji: MEDALS[index] }),
    fitText(h('div', 'reels-leader-name'), name, 0.85),
    fitText(h('div', 'reels-leader-coins'), number(coins), 0.5),
  );

export function createMeters() {
  const [balance, bet, win] = ['balance', 'bet', 'win'].map(createMeter);
  const leaders = h('div', {
    class: 'reels-leaders gd-plate',
    role: 'group',
    'aria-label': t('reels.leaders'),
  });
  return {
    element: h('div', 'reels-meters', balance.element, bet.element, win.element, leaders),

    /** During a show the view is from before the draw, and only the stake has been taken. @param {ReelsView} view */
    update({ show, status, spinner, coins, cost, bonus, auto, leaders: ranked }) {
      const result = show?.results[0];
      const running = status === 'showing' ? show : null;
      balance.set(
        (running ? running.for : spinner?.name) ?? t('reels.balance'),
        number(running?.detail.balance ?? spinner?.coins ?? coins),
      );

      const isFree = bonus && (bonus.free_left > 0 || bonus.free_played > 0);
      if (isFree)
        bet.set(
          t('reels.free_left'),
          number(bonus.free_left - Number(Boolean(running) && bonus.step !== 'pick')),
        );
      else bet.set(auto ? t('reels.bet_auto', { count: auto.left }) : t('reels.bet'), number(cost));
      bet.element.toggleAttribute('data-lit', Boolean(isFree));

      const won = isFree ? bonus.won : running ? 0 : (result?.free_total ?? result?.coins ?? 0);
      win.set(t('reels.win'), won ? number(won) : '—');
      win.element.toggleAttribute('data-lit', won >= (result?.stake ?? cost));

      const top = ranked.slice(0, MEDALS.length);
      leaders.hidden = top.length === 0;
      if (changed(leaders, top)) fill(leaders, top.map(leaderRow));
    },
  };
}

/** @param {ReelsView['prizes'][number]} prize @param {ReelsSymbol[]} symbols */
function prizeCard({ name, symbol: id, length, remaining }, symbols) {
  const symbol = symbols.find((one) => one.id === id) ?? { id, kind: 'plain' };
  const stock = remaining === 0 ? t('reels.sold_out') : remaining && t('reels.left', { count: remaining });
  return h(
    'div',
    { class: 'reels-prize gd-tile', 'data-state': remaining === 0 ? 'out' : 'prize' },
    fitText(h('div', 'reels-prize-name'), name, 0.7),
    h(
      'div',
      'reels-prize-win',
      art(symbol) ?? fitText(h('div'), symbolName(symbol), 0.5),
      `×${length}`,
      stock && h('span', 'reels-prize-stock', stock),
    ),
  );
}

export function createPrizes() {
  const element = h('div', 'reels-prizes');
  return {
    element,
    /** @param {ReelsView} view */
    update({ prizes, symbols }) {
      element.hidden = prizes.length === 0;
      if (changed(element, [prizes, symbols]))
        fill(
          element,
          prizes.map((prize) => prizeCard(prize, symbols)),
        );
    },
  };
}
