// The bar that never scrolls away: the games, what is on air, the overlays, and the big action.

import { h, setAttributes } from '../../overlays/shared/dom.js';
import { t } from '../../overlays/shared/texts.js';
import { chatAlarm } from '../chat/alarm.js';
import { rehearsalBanner } from '../chat/rehearsal.js';
import { send } from '../shared/api.js';
import { button } from '../shared/controls.js';
import { live, watch } from '../shared/live.js';
import { createAlarm } from './alarm.js';
import { GAMES, gameTitle } from './game.js';
import { presetAlarm } from './presets.js';
import { isStalled } from './pulse.js';

/** @import { Game } from './game.js' */

export const toggleHidden = () => send('/api/settings', { hidden: !live.settings.hidden });

/** @param {Game} game */
function phase({ state: { view } }) {
  if (!live.isUp) return t('panel.offline');
  if (isStalled()) return t('panel.phase_stalled');
  if (view.status === 'showing') return t('panel.phase_showing');
  return view.status === 'over' ? t('panel.phase_over') : t('panel.phase_ready');
}

/** Nothing is on air while no overlay is connected. @param {boolean} isHidden @param {number} overlays */
function airWords(isHidden, overlays) {
  if (isHidden) return t('panel.hidden');
  return overlays > 0 ? t('panel.on_air') : t('panel.off_air');
}

/** Sets a text only when it is new, or it would be read out again. @param {HTMLElement} target @param {string} text */
function say(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

/** @param {(game: string) => void} choose */
export function createTopBar(choose) {
  /** @type {Game | undefined} */
  let game;
  const tabs = GAMES.map((name) =>
    h('button', { type: 'button', 'data-game': name, onclick: () => choose(name) }, gameTitle(name)),
  );
  const onAir = h('span', 'pill on-air');
  const putOnAir = button(t('panel.put_on_air'), () => send('/api/settings', { on_air: game?.name }), {
    class: 'pill',
  });
  const phaseText = h('b', { role: 'status' });
  const figures = h('span', 'figures');
  const overlays = h('span', { id: 'overlay-count', class: 'pill' });
  const hideLabel = h('span');
  const hide = button([hideLabel, h('kbd', {}, 'H')], toggleHidden, {
    id: 'hide',
    class: 'button',
    'aria-keyshortcuts': 'H',
  });
  const label = h('span');
  const reason = h('small');
  const key = h('kbd', {}, t('panel.key_space'));
  const action = h(
    'button',
    { type: 'button', id: 'action', 'aria-keyshortcuts': 'Space', onclick: () => game?.press() },
    h('span', {}, label, reason),
    key,
  );
  const element = h(
    'header',
    'top-bar',
    h('h1', 'brand', h('img', { src: '/assets/panel/icon.svg', alt: '' }), h('span', {}, 'glassdrum')),
    h('nav', { class: 'games', 'aria-label': t('panel.games') }, tabs),
    h(
      'div',
      'on-air-state',
      onAir,
      putOnAir,
      h('span', 'phase', phaseText, figures),
      overlays,
      chatAlarm(),
      presetAlarm(),
    ),
    h('div', 'actions', action, hide),
    h('div', 'banners', rehearsalBanner(), createAlarm()),
  );

  function update() {
    const { on_air: airing, hidden } = live.settings;
    const total = live.isUp ? live.overlays.total : 0;
    for (const tab of tabs)
      setAttributes(tab, {
        'aria-current': tab.dataset.game === game?.name && 'true',
        'data-on-air': tab.dataset.game === airing,
      });
    say(overlays, total ? t('panel.overlays_connected', { count: total }) : t('panel.no_overlays'));
    overlays.dataset.tone = total ? 'good' : 'none';
    say(hideLabel, hidden ? t('panel.show_overlays') : t('panel.hide_overlays'));
    setAttributes(hide, { 'data-hidden': hidden, disabled: !live.isUp });
    say(onAir, airWords(hidden, total));
    element.toggleAttribute('data-off-air', total === 0);
    setAttributes(onAir, { 'data-hidden': hidden, hidden: !live.isUp || (!hidden && game?.name !== airing) });
    putOnAir.hidden = !live.isUp || !onAir.hidden;
    if (!game) return;
    say(phaseText, phase(game));
    say(figures, game.panel.status?.(game.state) ?? '');
    const next = game.action;
    say(label, next.label);
    say(reason, next.disabled ?? '');
    setAttributes(action, {
      'aria-disabled': String(Boolean(next.disabled)),
      'data-settling': game.isSettling,
    });
  }

  const everything = () => [live.settings, live.overlays, live.isUp, isStalled(), game?.state];
  let watching = watch(everything, update);
  return {
    element,
    /** @param {Game} chosen */
    follow(chosen) {
      game = chosen;
      watching.stop();
      watching = watch(everything, update);
    },
  };
}
