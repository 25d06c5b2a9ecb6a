// What the reels say to chat: what any game of turns does, and how to choose in a bonus.

import { queueLine, turnOnBoard, turnStrip } from '../chat/turns.js';
import { t } from '../shared/audience.js';

/** @param {ReelsView & { chat: TurnsChat }} view @returns {StripWords} */
export function strip(view) {
  const playing = turnOnBoard(view);
  const keyword = view.chat.pick_keyword;
  const mustChoose = view.bonus?.step === 'pick' && view.status !== 'showing';
  if (!playing || !keyword || !mustChoose) return turnStrip(view);
  return {
    phase: 'pick',
    label: playing.name,
    headline: t('strip.pick', { keyword }),
    foot: queueLine(view.chat),
  };
}
