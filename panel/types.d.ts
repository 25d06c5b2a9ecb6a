// The shapes that the panel's modules share.

/** All that the panel knows of one game. `desk` and `preset` are null until they arrive. */
interface GameState<V = any, Desk = any> {
  view: V;
  desk: Desk | null;
  /** The preset in play, as the file's keys. */
  preset: any;
  settings: Settings;
  isUp: boolean;
  /** Counts the calls of `game.refresh`. */
  refreshes: number;
}

/** What the big button does next. */
interface Action {
  label: string;
  run?: () => unknown;
  /** Why it can't be pressed. */
  disabled?: string;
}

interface Summary {
  node: Child;
  /** The same, short enough for chat. */
  text: string;
}

interface ScreenParts {
  /** The board and the odds. */
  monitor: HTMLElement;
  /** What is wrong just now, such as a gap in chat. */
  notices: Child;
}

/** What `mount` in `panel/GAME/index.js` returns. */
interface GamePanel<V = any, Desk = any> {
  /** Cards for the column beside the board. */
  controls: Child;
  /** Lays out the whole section, for a game that needs more than a column of cards. */
  screen?(parts: ScreenParts): Child;
  /** For the foot of Present. */
  presentControls?: Child;
  /** Further fields for the request that loads another preset. */
  loadFields?(): object;
  /** Not asked during a show. When the round is over, null offers its results. */
  action(state: GameState<V, Desk>): Action | null;
  /** What another preset would do to things that are not results, if the host should know. */
  switchWarning?: (state: GameState<V, Desk>) => string;
  /** Replaces the usual question and `restart`, for a game that has more to lose than its results. */
  startOver?(): unknown;
  /** Whether the first start asks for a chat to be connected before the first draw. */
  startsWithChat?: boolean;
  /** A few words for the top bar, such as "214 entries". */
  status?(state: GameState<V, Desk>): string;
  /** The preset's fields, other than its title. Called again whenever the draft is replaced. */
  editor?(draft: import('./editor/draft.js').Draft, state: GameState<V, Desk>): Child;
  /** The top of the results card, above the round's log. */
  summary?(state: GameState<V, Desk>, log: LogEntry[]): Summary;
}

/** A page of the panel. It is built when first opened, and kept. */
interface Section {
  id: string;
  title(): string;
  /** A function of the chosen game is built once for each game. */
  perGame?: boolean;
  mount(game: import('./shell/game.js').Game): Child;
}
