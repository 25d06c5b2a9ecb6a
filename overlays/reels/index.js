// The slot reels' pages.

import { isTurnPlaying } from '../chat/turns.js';
import { RESULT_MS } from '../shared/presence.js';

export { turnCard as card } from '../chat/turns.js';
export { board } from './board.js';
export { strip } from './chat.js';
export { odds } from './odds.js';

export const source = [1200, 1080];

/** A result rests once its wins have been counted out. @param {ReelsView} view */
export function boardUntil({ bonus, auto, show }) {
  if (bonus || auto) return Infinity;
  return show ? show.ends_at + show.detail.hold_ms + RESULT_MS : 0;
}

/** @param {ReelsView & { chat: TurnsChat | null }} view */
export const isBusy = (view) => Boolean(view.bonus || view.auto) || isTurnPlaying(view);
