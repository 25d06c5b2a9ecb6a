// Bingo's card for chat: its switch and its words.

import { t } from '../../overlays/shared/texts.js';
import { hint, row } from '../shared/controls.js';
import { watch } from '../shared/live.js';
import { onlyIf, switchFor, textFor } from '../audience/desk.js';
import { chatCard } from '../audience/frame.js';
import { lastSaid } from '../audience/templates.js';

/** @import { Game } from '../shell/game.js' */

/** @param {Game} game */
export function bingoChatCard(game) {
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
