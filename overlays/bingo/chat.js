// What bingo says to chat, on the strip and on the corner card.

import { brief, dotted } from '../chat/words.js';
import { t } from '../shared/audience.js';
import { ball } from './pieces.js';

/** @param {BingoView & { chat: BingoChat }} view @returns {StripWords} */
export function strip({ chat, called, status }) {
  const foot = t('strip.show_card', { keyword: chat.card_keyword });
  const deal = t('strip.get_card', { keyword: chat.keyword });
  if (status === 'over') return { phase: 'closed', label: t('strip.next_game'), headline: deal };
  if (called.length === 0 && status === 'ready') {
    return { phase: 'open', label: t('strip.free_cards'), headline: deal, foot };
  }
  return {
    phase: 'playing',
    label: t('strip.cards_marked'),
    headline: chat.claims ? t('strip.call_bingo', { keyword: chat.claim_keyword }) : foot,
    foot: chat.claims ? foot : t('strip.join_next', { keyword: chat.keyword }),
  };
}

/** While cards are dealt, and between balls. @param {BingoView & { chat: BingoChat | null }} view @returns {CardWords | null} */
export function card(view) {
  const { chat, called, last, balls, cards, code } = view;
  const stage = view.stages[view.stage];
  const isLastStageWon = stage.win && view.stage === view.stages.length - 1;
  if (view.status === 'over' || isLastStageWon) return null;
  const label = dotted([stage.name, stage.prize]);
  const codeLine = cards > 0 && t('bingo.code_is', { code });

  if (!last) {
    if (!chat && !cards) return null;
    const headline = chat
      ? brief(t('strip.get_card', { keyword: chat.keyword }), chat.keyword)
      : t('bingo.code_is', { code });
    return { phase: 'open', label, headline, foot: cards ? t('bingo.cards_in_play', { count: cards }) : '' };
  }
  const earlier = called.slice(-5, -1).reverse();
  const callBingo = chat?.claims && t('strip.call_bingo', { keyword: chat.claim_keyword });
  return {
    phase: 'playing',
    label,
    headline: earlier.length ? earlier.join(' · ') : last.call,
    foot: callBingo || codeLine || t('bingo.balls_to_go', { count: view.remaining }),
    badge: ball(last.ball, balls),
  };
}
