// Present: the game and its odds on a backdrop, full screen, for a projector. A click or Space draws.

import { h } from '../../overlays/shared/dom.js';
import { createStage } from '../../overlays/shared/stage.js';
import { t } from '../../overlays/shared/texts.js';
import { button } from '../shared/controls.js';
import { live, watch } from '../shared/live.js';

/** @import { Game } from './game.js' */

/** @param {Game} game */
export async function present(game) {
  if (document.querySelector('.present')) return;
  const box = h('div', { class: 'present-stage', onclick: game.press });
  const prompt = h('p', { role: 'status' });
  const leave = button(t('panel.leave_present'), () => screen.close(), 'quiet');
  const screen = h(
    'dialog',
    { class: 'present', 'aria-label': t('panel.present'), tabindex: -1 },
    box,
    h('div', 'present-foot', prompt, game.panel.presentControls, leave),
  );
  // An overlay of the same game, in OBS, is already playing the sounds.
  const audible = () => ![game.name, 'stage'].some((page) => live.overlays.counts[page] > 0);
  const stage = createStage(box, { audible, send: game.send.bind(game) });

  // What goes full screen covers dialogs opened before it, so the dialog comes second.
  await document.documentElement.requestFullscreen?.().catch(() => {});
  document.body.appendChild(screen).showModal();
  screen.focus();
  const { stop } = watch(
    () => game.state,
    ({ view, settings }) => {
      const { label, disabled } = game.action;
      prompt.textContent = disabled ?? t('panel.present_prompt', { action: label });
      stage.show({ game: game.name, view, look: settings, parts: ['board', 'odds'] });
    },
  );
  const onScreenChange = () => document.fullscreenElement || screen.close();
  document.addEventListener('fullscreenchange', onScreenChange);
  screen.addEventListener('close', () => {
    document.removeEventListener('fullscreenchange', onScreenChange);
    stop();
    stage.destroy();
    screen.remove();
    if (document.fullscreenElement) document.exitFullscreen();
  });
}
