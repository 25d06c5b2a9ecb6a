// The wheel's pages.

export { isTurnPlaying as isBusy, turnCard as card, turnStrip as strip } from '../chat/turns.js';
export { board } from './board.js';
export { odds } from './odds.js';

export const source = [1080, 1080];
