// The shapes that the pages share. They are global, so JSDoc can name them without an import.

interface StateMessage {
  type: string;
  game: string;
  now: number;
  view: View;
  look: Look;
}

type PartName = 'board' | 'odds';
type Cue = 'tick' | 'start' | 'stop' | 'drop' | 'coin' | 'win' | 'fanfare' | 'blank';

interface PartContext {
  /** Plays a cue at a server time, if this page is the one that plays. `pitch` is a ratio. */
  cue(name: Cue, atMs: number, options?: { pitch?: number }): void;
  /** The game's big action. Only the panel and Present have it. */
  press?: () => void;
  /** Sends one of the game's commands, for a board that has choices on it. Overlays lack it. */
  send?: (action: string, body?: object) => unknown;
}

/** A board or an odds table, drawn in design pixels and scaled to fit wherever it is mounted. */
interface Part<V = any> {
  width: number;
  /** Whether it is worth its room beside a board. */
  saysSomething?(view: V): boolean;
  mount(root: HTMLElement, context: PartContext): { update(view: V, look: Look): void; destroy?(): void };
}

/** What `overlays/GAME/index.js` exports. */
interface GamePages<V = any> {
  board: Part<V>;
  odds: Part<V>;
  /** The browser source's width and height for the board alone. */
  source: [number, number];
  /** The sizes of its other forms, which `?layout=NAME` asks for. */
  layouts?: Record<string, [number, number]>;
  /** The words under the board, while the view has `chat`. */
  strip?(view: V, nowMs: number): StripWords;
  /** The corner card, while the game waits on viewers. */
  card?(view: V, nowMs: number): CardWords | null;
  /** The server time until which the stage shows the whole board. */
  boardUntil?(view: V): number;
  /** Something that is not a draw, but brings the board up for a while when it is new. */
  news?(view: V): unknown;
  /** Whether something is going on between shows, so that a stage in the mode `always` must not hide as idle. */
  isBusy?(view: V): boolean;
}

interface CardWords extends StripWords {
  /** The prize's picture. */
  art?: Art;
  /** Drawn in the picture's place, 1em square. */
  badge?: HTMLElement;
  /** Whether it stays up while another game has the stage. */
  lasting?: boolean;
}

/** The audience's words or the panel's: `audience.js` or `texts.js`. */
interface Texts {
  t(key: string, args?: Record<string, string | number>): string;
  language(): string;
}

type Child = Node | string | number | false | null | undefined | Child[];
