// Bingo in the panel: the caller, the stages, the cards and the check.

import { rich } from '../../overlays/shared/art.js';
import { loadStyle } from '../../overlays/shared/dom.js';
import { t } from '../../overlays/shared/texts.js';
import * as texts from '../../overlays/shared/texts.js';
import { winnerNames } from '../../overlays/bingo/pieces.js';
import { callerCard, numberedCardsFate, startGame } from './caller.js';
import { bingoChatCard } from './chat.js';
import { checkCard } from './check.js';
import { dealingCard } from './dealing.js';
import { bingoEditor } from './editor.js';
import { stagesCard } from './stages.js';
import { table } from '../shared/controls.js';

/** @param {import('../shell/game.js').Game} game @returns {GamePanel<BingoView>} */
export function mount(game) {
  loadStyle('/assets/panel/bingo/panel.css');
  return {
    controls: [callerCard(game), stagesCard(game), checkCard(game), dealingCard(game), bingoChatCard(game)],
    action: ({ view }) => ({
      label: t('bingo.draw'),
      run: () => game.go(),
      disabled: view.status === 'over' ? t('bingo.over_reason') : undefined,
    }),
    status: ({ view }) => t('bingo.status', { called: view.called.length, balls: view.balls }),
    switchWarning: ({ view }) => numberedCardsFate(view),
    startOver: () => startGame(game),
    editor: bingoEditor,
    summary,
  };
}

/** @param {GameState<BingoView>} state @returns {Summary} */
function summary({ view }) {
  const rows = view.stages.map(({ name, win }) => [
    rich(name),
    win ? rich(winnerNames(win, win.winners.length, texts)) : '—',
    win?.call ?? '',
  ]);
  const wins = view.stages.flatMap(({ name, win }) => (win ? `${name} — ${winnerNames(win, 3, texts)}` : []));
  return {
    node: table([t('bingo.pattern'), t('bingo.winners'), t('bingo.call_number')], rows),
    text: [view.title, ...wins].join('. '),
  };
}
