// The shapes that the pages share. They are global, so JSDoc can name them without an import.

/** The public part of the settings. */
interface Look {
  language: string;
  on_air: string;
  hidden: boolean;
  theme: string;
  accent: string | null;
  size: number;
  position: string;
  stage_odds: boolean;
  stage_idle_seconds: number;
  volume: number;
  /** The host's own files by name, each with a stamp that changes when it is saved. */
  files: Record<string, string>;
}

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
  /** Whether something is going on between shows, so that the stage must not hide as idle. */
  isBusy?(view: V): boolean;
}

type Child = Node | string | number | false | null | undefined | Child[];
