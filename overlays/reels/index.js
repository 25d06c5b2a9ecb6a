// The slot reels' pages.

import { isTurnPlaying } from '../chat/turns.js';
import { RESULT_MS } from '../shared/presence.js';
import { toldUntil } from './board.js';

export { turnCard as card } from '../chat/turns.js';
export { board } from './board.js';
export { strip } from './chat.js';
export { odds } from './odds.js';

export const source = [1200, 1080];

/** The total of many wins is read in this time. */
const TOTAL_MS = 2000;

/** A result rests once its wins have been counted out and its banners shown. @param {ReelsView} view */
export function boardUntil(view) {
  const { bonus, auto, show } = view;
  if (bonus || auto) return Infinity;
  if (!show) return 0;
  return Math.max(show.ends_at + show.detail.hold_ms + RESULT_MS, toldUntil(show, view) + TOTAL_MS);
}

/** @param {ReelsView & { chat: TurnsChat | null }} view */
export const isBusy = (view) => Boolean(view.bonus || view.auto) || isTurnPlaying(view);
