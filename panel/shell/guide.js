// The first start: what the host wants to do, and the steps that put it on air. Each step ticks itself
// from what the server reports.

import { h } from '../../overlays/shared/dom.js';
import { t } from '../../overlays/shared/texts.js';
import { send } from '../shared/api.js';
import { button, hint, row } from '../shared/controls.js';
import { live, watch } from '../shared/live.js';
import { openSection } from '../shared/navigation.js';
import { sourceButtons, stageSource } from '../shared/sources.js';
import { GAMES } from './game.js';

/** @import { Game } from './game.js' */
/** @typedef {{ title: string, help: Child, isDone: () => boolean }} Step */

/** Choosing a game opens it and puts it on air. @param {Game} chosen */
function choices(chosen) {
  /** @param {string} name */
  function choice(name) {
    const words = [h('b', {}, t(`desk.guide_${name}`)), h('span', 'hint', t(`desk.guide_${name}_about`))];
    const choose = () => {
      openSection('play', name);
      return send('/api/settings', { on_air: name });
    };
    return button(words, choose, { 'aria-pressed': String(name === chosen.name) });
  }
  return h('div', 'guide-choices', GAMES.map(choice));
}

/** @returns {Step} */
function overlayStep() {
  const stage = stageSource();
  const [width, height] = stage.size.map(String);
  return {
    title: t('desk.guide_add'),
    help: [row(sourceButtons(stage)), hint(t('desk.guide_add_help', { width, height }))],
    isDone: () => live.overlays.total > 0,
  };
}

/** @returns {Step} */
function chatStep() {
  const isConnected = (/** @type {any} */ part) => part?.status === 'connected';
  return {
    title: t('desk.guide_chat'),
    help: [
      row(button(t('desk.guide_open_chat'), () => openSection('chat'))),
      hint(t('desk.guide_chat_help')),
    ],
    isDone: () => Object.values(live.chat).some(isConnected),
  };
}

/** @param {Game} game @returns {Step} */
function drawStep(game) {
  return {
    title: t('desk.guide_draw'),
    help: hint(t(`desk.guide_${game.name}_draw`)),
    isDone: () => game.state.view.draws > 0,
  };
}

/** @param {Game} game */
export function guide(game) {
  if (live.settings.guided) return null;
  const steps = [overlayStep(), ...(game.panel.startsWithChat ? [chatStep()] : []), drawStep(game)];
  const items = steps.map(({ title, help }) => h('li', {}, h('h3', {}, title), help));
  const finish = button('', () => send('/api/settings', { guided: true }));
  const element = h(
    'section',
    'card stack guide',
    h('div', 'guide-head', h('h2', {}, t('desk.guide')), finish),
    choices(game),
    h('ol', {}, items),
  );

  const progress = () => ({ done: steps.map((step) => step.isDone()), isDismissed: live.settings.guided });
  watch(progress, ({ done, isDismissed }) => {
    items.forEach((item, index) => item.toggleAttribute('data-done', done[index]));
    const isFinished = done[done.length - 1];
    finish.textContent = isFinished ? t('desk.guide_done') : t('desk.guide_skip');
    finish.className = isFinished ? 'button primary' : 'button quiet';
    element.hidden = isDismissed;
  });
  return element;
}
