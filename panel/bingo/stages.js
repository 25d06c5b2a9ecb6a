// The stages with their winners, and what the host can do about the one in play.

import { rich } from '../../overlays/shared/art.js';
import { h } from '../../overlays/shared/dom.js';
import { t } from '../../overlays/shared/texts.js';
import * as texts from '../../overlays/shared/texts.js';
import { winnerNames } from '../../overlays/bingo/pieces.js';
import { button, card, hint, row } from '../shared/controls.js';
import { confirm } from '../shared/dialog.js';
import { keepList } from '../shared/list.js';
import { watch } from '../shared/live.js';

/** @param {BingoStage & { isInPlay: boolean }} stage */
function stageLine({ name, prize, win, isInPlay }) {
  const winners =
    win &&
    h(
      'div',
      'bingo-good',
      rich(t('bingo.won_by', { names: winnerNames(win, win.winners.length, texts, true), call: win.call })),
    );
  return h(
    'li',
    { 'aria-current': isInPlay && 'step' },
    rich([name, prize].filter(Boolean).join(' · ')),
    winners,
  );
}

/** @param {import('../shell/game.js').Game} game */
export function stagesCard(game) {
  const list = keepList(h('ol', { class: 'bingo-stages', 'aria-live': 'polite' }), { draw: stageLine });
  const tieHelp = hint(t('bingo.tie_help'));
  const tiebreak = button(t('bingo.break_tie'), () => game.send('tiebreak'));
  const next = button(t('bingo.next_stage'), async () => {
    const { name, win } = game.state.view.stages[game.state.view.stage];
    const question = {
      title: t('bingo.skip_ask'),
      text: t('bingo.skip_text', { name }),
      action: t('bingo.next_stage'),
    };
    if (win || (await confirm(question))) await game.send('next');
  });
  watch(
    () => game.state,
    (/** @type {GameState<BingoView>} */ { view: { stages, stage, status } }) => {
      list.show(stages.map((each, index) => ({ ...each, isInPlay: index === stage })));
      tiebreak.hidden = tieHelp.hidden = (stages[stage].win?.count ?? 0) < 2;
      next.hidden = stage + 1 === stages.length;
      tiebreak.disabled = next.disabled = status === 'showing';
    },
  );
  return card(t('bingo.stages'), list.element, tieHelp, row(tiebreak, next));
}
