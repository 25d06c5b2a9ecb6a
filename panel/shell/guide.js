// The three steps of a first start. Each ticks itself from what the server reports.

import { h } from '../../overlays/shared/dom.js';
import { t } from '../../overlays/shared/texts.js';
import { send } from '../shared/api.js';
import { button, hint, row } from '../shared/controls.js';
import { live, watch } from '../shared/live.js';
import { sourceButtons, stageSource } from '../shared/sources.js';
import { GAMES } from './game.js';

export function guide() {
  if (live.settings.guided) return null;
  const stage = stageSource();
  const [width, height] = stage.size;
  const steps = [
    h(
      'li',
      {},
      h('h3', {}, t('desk.guide_add')),
      row(sourceButtons(stage)),
      hint(t('desk.guide_add_help', { width: String(width), height: String(height) })),
    ),
    h('li', {}, h('h3', {}, t('desk.guide_connect')), hint(t('desk.guide_waiting'))),
    h('li', {}, h('h3', {}, t('desk.guide_draw')), hint(t('desk.guide_draw_help'))),
  ];
  const finish = button('', () => send('/api/settings', { guided: true }));
  const element = h(
    'section',
    'card stack guide',
    h('div', 'guide-head', h('h2', {}, t('desk.guide')), finish),
    h('ol', {}, steps),
  );

  function progress() {
    const isConnected = live.overlays.total > 0;
    const hasDrawn = GAMES.some((game) => live.get('state', game)?.view.draws > 0);
    return { done: [isConnected, isConnected, hasDrawn], isDismissed: live.settings.guided };
  }
  watch(progress, ({ done, isDismissed }) => {
    steps.forEach((step, index) => step.toggleAttribute('data-done', done[index]));
    const isFinished = done.every(Boolean);
    finish.textContent = isFinished ? t('desk.guide_done') : t('desk.guide_skip');
    finish.className = isFinished ? 'button primary' : 'button quiet';
    element.hidden = isDismissed;
  });
  return element;
}
