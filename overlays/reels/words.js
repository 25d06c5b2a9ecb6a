// The reels' figures in words, for the board, the odds table and the panel.

import { language, number, t } from '../shared/texts.js';

/** Longer odds than this would crowd the paytable if written in full. */
const COMPACT_FROM = 1_000_000;

/** @param {ReelsSymbol} symbol */
export const symbolName = (symbol) => symbol.name || symbol.id;

/** @param {number} count */
export const coins = (count) => t('reels.coins', { count });

/** @param {number} value @param {number} digits */
export const fixed = (value, digits) =>
  value.toLocaleString(language(), { minimumFractionDigits: digits, maximumFractionDigits: digits });

/** A chance in percent as "1 in 45". `tight` is for a table's cell. @param {number} chance */
export function oneIn(chance, tight = false) {
  const odds = 100 / chance;
  const notation = odds >= COMPACT_FROM ? 'compact' : 'standard';
  return t(tight ? 'reels.one_in_tight' : 'reels.one_in', {
    odds: odds.toLocaleString(language(), {
      notation,
      maximumFractionDigits: odds < 10 || odds >= COMPACT_FROM ? 1 : 0,
    }),
  });
}

/** @param {ReelsFigures} figures @param {number} digits */
export const hitRate = ({ hit_percent: rate, hit_exact: isExact }, digits) =>
  isExact ? `${fixed(rate, digits)}%` : `≈ ${fixed(rate, 1)}%`;

/** "243 ways" or "20 lines". @param {ReelsView} view */
export const reach = ({ mode, odds, active }) =>
  mode === 'ways' ? t('reels.ways', { count: odds.ways }) : t('reels.lines', { count: active.length });

/** How a win comes to its coins: "1 × 2 × 2 × 2 = 8 ways × 20". @param {ReelsWin} win */
export function working({ cells, ways, pay, multiplier, coins: won, line, scatter }) {
  const factors = multiplier > 1 ? `${number(pay)} × ${multiplier}` : number(pay);
  if (line || scatter) return multiplier > 1 ? `${factors} = ${coins(won)}` : coins(won);
  const counts = cells.map((rows) => rows.length);
  // Ways of wilds alone pay nothing.
  const unpaid = counts.reduce((product, count) => product * count) - ways;
  return `${counts.join(' × ')}${unpaid ? ` − ${number(unpaid)}` : ''} = ${t('reels.ways', { count: ways })} × ${factors}`;
}

/** What a win is of. @param {ReelsWin} win @param {ReelsView} view */
export function caption(win, { symbols }) {
  const symbol = symbols.find(({ id }) => id === win.symbol);
  const run = `${symbol ? symbolName(symbol) : win.symbol} × ${win.length}`;
  if (win.line) return `${t('reels.line', { number: win.line })} · ${run}`;
  return win.scatter ? run : `${run} · ${coins(win.coins)}`;
}
