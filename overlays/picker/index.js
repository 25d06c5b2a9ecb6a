// The name picker's pages.

import { RESULT_MS } from '../shared/presence.js';
import { SCREEN_MS } from './board.js';
import { ROWS_MAX } from './sheets.js';

export { card, strip } from './chat.js';
export { odds } from './odds.js';
export { board } from './wheel.js';

export const source = [1080, 1080];

/** A lock's hash must be seen until the beacon decides, and a long result for each of its screens. @param {PickerView} view */
export function boardUntil({ auto, lock, closing, show, board }) {
  if (auto || lock || closing) return Infinity;
  if (!show) return 0;
  const rows = board.length || (show.detail.kind === 'winners' ? show.results.length : 1);
  return show.ends_at + Math.max(RESULT_MS, Math.ceil(rows / ROWS_MAX) * SCREEN_MS);
}

/** @param {PickerView} view */
export const isBusy = ({ auto, lock, closing, chat }) =>
  Boolean(auto || lock || closing || chat?.entry || chat?.unclaimed);
