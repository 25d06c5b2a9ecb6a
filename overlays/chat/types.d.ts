// The `chat` field of a view.

type GiveawayChat = ChatPart & GiveawayView;
type TurnsChat = ChatPart & TurnsView;
type BingoChat = ChatPart & BingoChatView;

/** What the strip under a board says at one moment. */
interface StripWords {
  /** A word for style sheets and tests. */
  phase: string;
  label: string;
  headline: string;
  foot?: string;
  timer?: ChatTimer | null;
  /** When this changes by itself, if it does. */
  until?: number;
}
