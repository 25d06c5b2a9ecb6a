// Bingo's pages.

import { strip as chatStrip } from './chat.js';
import { isCompact } from './board.js';
import { freshWin } from './pieces.js';

export { board } from './board.js';
export { card } from './chat.js';
export { odds } from './odds.js';

export const source = [1920, 1080];
export const layouts = { compact: [1600, 280] };

/** The compact layout has no room for a strip under it, and says the same in its own line. */
export const strip = isCompact ? undefined : chatStrip;

const BALL_MS = 5000;
/** The board would leave only to come straight back. */
const GAP_MIN_MS = 4000;

/** @param {BingoView} view */
export function boardUntil({ show, spot, auto }) {
  if (spot) return Infinity;
  const restsAt = show ? show.ends_at + BALL_MS : 0;
  const nextAt = auto.next_at ?? Infinity;
  return nextAt < restsAt + GAP_MIN_MS ? nextAt + GAP_MIN_MS : restsAt;
}

/** A stage can be awarded with no draw. @param {BingoView} view */
export const news = (view) => freshWin(view);

/** @param {BingoView} view */
export const isBusy = (view) => view.auto.running || view.spot !== null;
