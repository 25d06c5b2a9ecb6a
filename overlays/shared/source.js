// What one browser source shows: the settings, with its own address overriding them.

import { POSITIONS } from './positions.js';

const [SIZE_MIN, SIZE_MAX] = [30, 100];

const query = new URLSearchParams(location.search);
export const page = document.body.dataset.page ?? 'stage';
export const layout = query.get('layout');
const isStage = page === 'stage';
const isUpright = isStage && layout === 'upright';

export const isAudible = page !== 'odds' && query.get('sound') !== 'off';

/** The query of its socket. @returns {Record<string, string>} */
export function feedQuery() {
  if (page === 'odds') return { game: query.get('game') ?? 'stage', odds: '' };
  return { game: page, ...(isStage && { all: '1' }), ...(layout && { layout }) };
}

/** Where the corner is, for a board at this position. It keeps out of the middle of the picture. @param {string} position */
function cornerFor(position) {
  const row = position.includes('top') ? 'top' : 'bottom';
  if (position.includes('right')) return `${row}-right`;
  if (position.includes('left')) return `${row}-left`;
  return position === 'center' && !isUpright ? 'bottom-left' : `${row}-middle`;
}

/** A value that the address gets wrong is passed over, since the audience must see no error. @param {Look} look */
export function sourceSettings(look) {
  // The settings' size and position are chosen for a wide canvas.
  const usual = isUpright ? { size: SIZE_MAX, position: 'center' } : look;
  const mode = query.get('mode');
  const position = POSITIONS.find((known) => known === query.get('position')) ?? usual.position;
  const size = Math.min(Math.max(parseFloat(query.get('size') ?? '') || usual.size, SIZE_MIN), SIZE_MAX);
  const usualMode = isStage ? look.stage_mode : 'always';
  return {
    mode: mode === 'auto' || mode === 'always' ? mode : usualMode,
    size: size / 100,
    position,
    corner: cornerFor(position),
    /** Whether the address asks for the odds or against them. */
    oddsAsked: query.has('odds') ? query.get('odds') !== 'off' : null,
    oddsUsual: isStage && !isUpright && look.stage_odds,
    idleMs: isStage ? look.stage_idle_seconds * 1000 : 0,
  };
}
