// The reels' view.

interface ReelsSymbol extends Art {
  id: string;
  name?: string;
  kind: 'plain' | 'wild' | 'scatter';
  pays?: Record<string, number>;
  multiplier?: number;
  pick?: { count: number; prizes: number[]; wait: number };
  free_spins?: { count: number; spins: number; multiplier: number };
}

interface ReelsWin {
  symbol: string;
  length: number;
  ways: number;
  pay: number;
  multiplier: number;
  coins: number;
  line: number | null;
  scatter: boolean;
  /** The rows that take part, by reel. */
  cells: number[][];
}

interface ReelsDraw {
  cost: number;
  coins: number;
  stake: number;
  tier: 'none' | 'small' | 'win' | 'big';
  prizes: string[];
  /** What a run of free spins has won, on the draw that ends it. */
  free_total: number | null;
}

interface ReelsSpin extends ReelsDraw {
  stops: number[];
  screen: string[][];
  wins: ReelsWin[];
  free: boolean;
  house: boolean;
  opens_pick: boolean;
  free_spins: number;
}

interface ReelsPick extends ReelsDraw {
  choice: number;
  times: number;
  multiplier: number;
}

interface ReelsDetail {
  from: number[];
  /** The spinner's coins once the stake is paid. */
  balance: number;
  step_ms: number;
  hold_ms: number;
}

interface ReelsBonus {
  step: 'pick' | 'free_spins';
  for: string | null;
  stake: number;
  pick_multiplier: number | null;
  free_left: number;
  free_played: number;
  won: number;
  due_at: number;
}

interface ReelsFigures {
  regular_percent: number;
  scatter_percent: number;
  bonus_percent: number;
  free_spins_percent: number;
  total_percent: number;
  hit_percent: number;
  hit_exact: boolean;
  pick_chance_percent: number;
  free_spins_chance_percent: number;
  ways: number;
  cover_percent: number;
  paytable: { symbol: string; length: number; pay: number; percent: number }[];
}

interface ReelsStanding {
  name: string;
  coins: number;
}

interface ReelsView extends View<ReelsSpin | ReelsPick, ReelsDetail> {
  rows: number;
  mode: 'ways' | 'lines';
  symbols: ReelsSymbol[];
  /** Indexes into `symbols`. */
  strips: number[][];
  lines: number[][];
  /** The numbers, from 1, of the lines that are on. */
  active: number[];
  bets: number[];
  bet: number;
  cost: number;
  coins: number;
  stops: number[];
  spinner: ReelsStanding | null;
  spinners: number;
  leaders: ReelsStanding[];
  bonus: ReelsBonus | null;
  auto: { left: number } | null;
  prizes: {
    name: string;
    symbol: string;
    length: number;
    quantity: number | null;
    remaining: number | null;
  }[];
  odds: ReelsFigures;
  staked: number;
  won: number;
}

type ReelsShow = NonNullable<ReelsView['show']>;
