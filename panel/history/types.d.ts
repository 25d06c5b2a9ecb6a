// The answers of `GET /api/rounds`.

interface PastResult extends LogEntry {
  delivered: boolean;
  /** The reason, if a redraw took this win away. */
  replaced: string | null;
  /** Null for what is no win. */
  state: WinState | null;
  login: string | null;
  platform: string | null;
  has_key: boolean;
}

interface PastRound {
  id: number;
  game: string;
  title: string;
  started_at: number;
  ended_at: number | null;
  results: number;
  /** How many results were searched for, or else are wins. `log` has the first few. */
  matches: number;
  log: PastResult[];
}
