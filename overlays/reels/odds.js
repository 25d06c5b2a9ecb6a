// The paytable at the bet in play, with each row's chance, and the machine's counted figures.

import { oddsPart } from '../shared/odds.js';
import { number, percent, t } from '../shared/audience.js';
import { fixed, hitRate, oneIn, reach, symbolName } from './words.js';

/** @typedef {ReelsFigures['paytable'][number]} PayRow */

/** @param {PayRow} row @param {ReelsSymbol} symbol @param {ReelsView} view */
const coinsOf = (row, { kind }, { cost, bet }) => number(row.pay * (kind === 'scatter' ? cost : bet));

/** What a symbol does besides paying. @param {ReelsSymbol} symbol @param {ReelsView} view */
function powers(symbol, { mode, symbols, strips }) {
  const { kind, multiplier = 1, pick, free_spins: free } = symbol;
  const name = symbolName(symbol);
  if (!strips.some((strip) => strip.includes(symbols.indexOf(symbol)))) return [];
  return [
    kind === 'wild' &&
      t(mode === 'lines' && multiplier > 1 ? 'reels.note_wild_times' : 'reels.note_wild', {
        name,
        times: multiplier,
      }),
    pick &&
      t('reels.note_pick', {
        name,
        length: pick.count,
        prizes: pick.prizes.map((times) => `×${number(times)}`).join(', '),
      }),
    free &&
      t('reels.note_free', {
        name,
        length: free.count,
        spins: t('reels.free_spins_won', { count: free.spins }),
        times: free.multiplier,
      }),
  ];
}

/** @param {ReelsView} view @returns {[string, string][]} */
function totals(view) {
  const { odds, mode } = view;
  /** @type {([string, string] | false)[]} */
  const all = [
    [t('reels.return'), t('overlay.percent', { value: fixed(odds.total_percent, 2) })],
    [t(odds.hit_exact ? 'reels.hit_rate' : 'reels.hit_estimate'), hitRate(odds, 1)],
    odds.pick_chance_percent > 0 && [t('reels.pick_bonus'), oneIn(odds.pick_chance_percent)],
    odds.free_spins_chance_percent > 0 && [t('reels.free_spins'), oneIn(odds.free_spins_chance_percent)],
    mode === 'lines' && [
      t('reels.cover', { lines: reach(view), count: odds.ways }),
      percent(odds.cover_percent),
    ],
  ];
  return all.filter((total) => total !== false);
}

export const odds = oddsPart((/** @type {ReelsView} */ view) => {
  const { symbols, strips, mode, odds: figures } = view;
  const paying = symbols.map((symbol) => ({
    symbol,
    pays: figures.paytable.filter((row) => row.symbol === symbol.id),
  }));
  const lengths = strips
    .map((_, reel) => reel + 1)
    .filter((length) => figures.paytable.some((row) => row.length === length));
  const rows = paying.flatMap(({ symbol, pays }) => {
    const cells = lengths.map((length) => pays.find((row) => row.length === length));
    const values = cells.map((row) =>
      row ? `${coinsOf(row, symbol, view)}\n${oneIn(row.percent, true)}` : '—',
    );
    return cells.some(Boolean)
      ? [{ name: symbolName(symbol), art: { emoji: symbol.emoji, picture: symbol.picture }, values }]
      : [];
  });
  // Only scatters can outnumber the reels.
  const beyond = paying.flatMap(({ symbol, pays }) =>
    pays
      .filter((row) => row.length > strips.length)
      .map(
        (row) =>
          `${symbolName(symbol)} × ${row.length}: ${coinsOf(row, symbol, view)} (${oneIn(row.percent)}).`,
      ),
  );
  const notes = [
    ...symbols.flatMap((symbol) => powers(symbol, view)),
    ...beyond,
    t(mode === 'ways' ? 'reels.note_ways' : 'reels.note_lines'),
  ];
  return {
    title: t('reels.paytable'),
    columns: [t('reels.symbol'), ...lengths.map((length) => `× ${length}`)],
    rows,
    totals: totals(view),
    note: notes.filter(Boolean).join('\n'),
  };
});
