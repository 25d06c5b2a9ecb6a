// The reels' figures in words. They are in the audience's language, unless the panel hands in its own texts.

import { dotted } from '../chat/words.js';
import * as audience from '../shared/audience.js';

const { number, t } = audience;

/** Longer odds than this would crowd the paytable if written in full. */
const COMPACT_FROM = 1_000_000;

/** @param {ReelsSymbol} symbol */
export const symbolName = (symbol) => symbol.name || symbol.id;

/** @param {number} count @param {Texts} [texts] */
export const coins = (count, texts = audience) => texts.t('reels.coins', { count });

/** @param {number} value @param {number} digits @param {Texts} [texts] */
export const fixed = (value, digits, texts = audience) =>
  value.toLocaleString(texts.language(), { minimumFractionDigits: digits, maximumFractionDigits: digits });

/** A chance in percent as "1 in 45". `tight` is for a table's cell. @param {number} chance @param {Texts} [texts] */
export function oneIn(chance, tight = false, texts = audience) {
  const odds = 100 / chance;
  const notation = odds >= COMPACT_FROM ? 'compact' : 'standard';
  return texts.t(tight ? 'reels.one_in_tight' : 'reels.one_in', {
    odds: odds.toLocaleString(texts.language(), {
      notation,
      maximumFractionDigits: odds < 10 || odds >= COMPACT_FROM ? 1 : 0,
    }),
  });
}

/** @param {ReelsFigures} figures @param {number} digits @param {Texts} [texts] */
export const hitRate = ({ hit_percent: rate, hit_exact: isExact }, digits, texts = audience) =>
  texts.t('overlay.percent', { value: isExact ? fixed(rate, digits, texts) : `≈ ${fixed(rate, 1, texts)}` });

/** "243 ways" or "20 lines". @param {ReelsView} view */
export const reach = ({ mode, odds, active }) =>
  mode === 'ways' ? t('reels.ways', { count: odds.ways }) : t('reels.lines', { count: active.length });

/** What a win pays: "20 coins", or "8 ways × 20 = 160 coins". @param {ReelsWin} win */
export function working({ ways, pay, multiplier, coins: won, line, scatter }) {
  const each = pay * multiplier;
  if (line || scatter || ways === 1) return coins(won);
  return t('reels.ways_pay', {
    ways: t('reels.ways', { count: ways }),
    each: number(each),
    coins: coins(won),
  });
}

/** What a win is of: "Anchor, 3 in a row". @param {ReelsWin} win @param {ReelsView} view */
export function caption(win, { symbols }) {
  const symbol = symbols.find(({ id }) => id === win.symbol);
  const run = { name: symbol ? symbolName(symbol) : win.symbol, count: win.length };
  return dotted([
    win.line && t('reels.line', { number: win.line }),
    win.scatter ? t('reels.anywhere', run) : t('reels.in_a_row', run),
    win.multiplier > 1 && t('reels.wins_times', { times: win.multiplier }),
  ]);
}
