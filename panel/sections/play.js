// The section for running a game: its board and odds, its own controls, and the round.

import { h, loadStyle } from '../../overlays/shared/dom.js';
import { createStage } from '../../overlays/shared/stage.js';
import { t } from '../../overlays/shared/texts.js';
import { runningCard } from '../actions/running.js';
import { gapNotice } from '../audience/gap.js';
import { button, card, row } from '../shared/controls.js';
import { watch } from '../shared/live.js';
import { openSection } from '../shared/navigation.js';
import { guide } from '../shell/guide.js';
import { present } from '../shell/present.js';
import { presetChooser, presetFaults } from '../shell/presets.js';
import { endRound, startOver } from '../shell/round.js';
import { openSummary } from '../shell/summary.js';

/** @import { Game } from '../shell/game.js' */

/** @param {Game} game @param {PartName} part */
function monitor(game, part) {
  const box = h('div', `monitor-${part}`);
  const stage = createStage(box, { press: game.press, send: game.send.bind(game) });
  watch(
    () => game.state,
    ({ view, settings }) => stage.show({ game: game.name, view, look: settings, parts: [part] }),
  );
  return box;
}

/** @param {Game} game */
function roundCard(game) {
  const end = button(t('panel.end_round'), () => endRound(game), 'danger');
  const restart = button(t('panel.start_over'), () => startOver(game), 'danger');
  watch(
    () => game.state,
    ({ view }) => {
      end.disabled = view.status !== 'ready';
      restart.disabled = view.status === 'showing';
    },
  );
  return card(
    t('panel.round'),
    presetChooser(game),
    row(
      button(t('panel.edit'), () => openSection('preset')),
      button(t('panel.results'), () => openSummary(game)),
      button(t('panel.present'), () => present(game)),
    ),
    row(end, restart),
  );
}

/** @type {Section} */
export const play = {
  id: 'play',
  title: () => t('panel.section_play'),
  perGame: true,
  mount(game) {
    loadStyle('/assets/panel/audience/audience.css');
    const parts = {
      monitor: h('div', 'monitor', monitor(game, 'board'), monitor(game, 'odds')),
      notices: [gapNotice(), presetFaults(game)],
    };
    if (game.panel.screen) return [guide(game), game.panel.screen(parts), runningCard()];
    const controls = h('div', 'controls', runningCard(), game.panel.controls, roundCard(game));
    return [parts.notices, guide(game), h('div', 'play', parts.monitor, controls)];
  },
};
