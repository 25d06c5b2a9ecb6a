// The card that crosses the reels for a big win, a stream prize or a bonus.

import { h } from '../shared/dom.js';
import { pop } from '../shared/effects.js';
import { fitText } from '../shared/fit.js';
import { t } from '../shared/audience.js';
import { coins } from './words.js';

/** @typedef {{ kind: string, small: string, large: string, cheers: boolean }} Moment */

/** What a draw announces after its wins, the weightiest first. @param {ReelsSpin | ReelsPick} result @param {ReelsView} view @returns {Moment[]} */
export function momentsOf(result, view) {
  const { prizes, tier, free_total: total, stake } = result;
  const spin = 'stops' in result ? result : undefined;
  const times = view.symbols.find((symbol) => symbol.free_spins)?.free_spins?.multiplier ?? 1;
  const moment = (
    /** @type {string} */ kind,
    /** @type {string} */ small,
    /** @type {string} */ large,
    cheers = true,
  ) => [{ kind, small, large, cheers }];
  const spins = t('reels.free_spins_won', { count: spin?.free_spins ?? 0 });
  return [
    prizes.length
      ? moment(
          'prize',
          view.show?.for ? t('reels.prize_for', { name: view.show.for }) : t('reels.prize'),
          prizes.join(' + '),
        )
      : [],
    spin && tier === 'big' ? moment('big', t('reels.big_win'), coins(result.coins)) : [],
    spin?.free_spins
      ? moment(
          'free',
          times > 1 ? t('reels.wins_times', { times }) : t('reels.bonus'),
          spin.free ? `+${spins}` : spins,
        )
      : [],
    spin?.opens_pick ? moment('pick', '', t('reels.bonus')) : [],
    total === null ? [] : moment('total', t('reels.free_total'), coins(total), total >= stake),
  ].flat();
}

export function createBanner() {
  const [rays, small, large] = [
    h('div', 'gd-rays'),
    h('div', 'reels-banner-small'),
    h('div', 'reels-banner-large gd-display'),
  ];
  const element = h(
    'div',
    { class: 'reels-banner gd-tile', hidden: true },
    h('div', 'gd-burst reels-burst', rays),
    small,
    large,
  );
  return {
    element,
    /** @param {Moment} moment @param {import('../shared/timeline.js').Timeline} timeline @param {number} at @param {number} durationMs */
    show(moment, timeline, at, durationMs) {
      element.hidden = false;
      Object.assign(element.dataset, { state: moment.cheers ? 'on' : 'blank', moment: moment.kind });
      small.hidden = !moment.small;
      fitText(small, moment.small);
      fitText(large, moment.large, 0.4);
      pop(timeline, element, at);
      timeline.play(
        rays,
        { transform: ['rotate(-60deg)', 'none'] },
        { at, duration: durationMs, easing: 'ease-out' },
      );
    },
    hide: () => void (element.hidden = true),
  };
}
