// Chat's cards in each game's controls.

import { t } from '../../overlays/shared/texts.js';
import { hint, row } from '../shared/controls.js';
import { watch } from '../shared/live.js';
import { onlyIf, switchFor, textFor } from './desk.js';
import { chatCard } from './frame.js';
import { lastSaid } from './templates.js';
import { turnsCard } from './turns.js';

/** @import { Game } from '../shell/game.js' */

export { gapNotice } from './gap.js';

/** @param {Game} game */
function bingoCard(game) {
  const words = row(
    textFor('bingo.keyword', t('audience.use_deal')),
    textFor('bingo.card_keyword', t('audience.use_card')),
    textFor('bingo.claim_keyword', t('audience.use_bingo')),
  );
  const winning = hint();
  watch(
    () => game.state,
    ({ view }) =>
      (winning.textContent = view.chat?.claims ? t('play.bingo_claimed') : t('play.bingo_automatic')),
  );
  return chatCard(
    game,
    t('play.bingo'),
    switchFor('bingo.on', t('play.bingo_on')),
    onlyIf(({ bingo }) => bingo.on, words, winning, lastSaid(game.name)),
  );
}

/** The game's own cards, with chat's in their place among them. @param {Game} game @returns {Child} */
export function withChatCards(game) {
  return [
    game.panel.controls,
    game.name === 'bingo' && bingoCard(game),
    ['ring', 'reels'].includes(game.name) && turnsCard(game),
  ];
}
