// The `chat` field of a view.

/** Running, by the server's clock, or paused. */
type ChatTimer = { ends_at: number; length_ms: number } | { left_ms: number };

interface ChatClaim {
  place: number;
  name: string;
  status: 'not_asked' | 'waiting' | 'claimed' | 'silent';
  timer?: ChatTimer;
  at?: number;
  redraw_at?: number | null;
}

interface ChatTurn {
  name: string;
  platform: string;
  cause: string;
  rehearsal: boolean;
}

interface ChatPart {
  /** Viewers of more than one platform are in play. */
  mixed: boolean;
  /** Answers that could not be posted in chat. */
  notices: { text: string; until: number }[];
}

interface GiveawayChat extends ChatPart {
  entry: { keyword: string | null; timer: ChatTimer | null; closing: boolean; only: string[] } | null;
  tickets: Record<'tier1' | 'tier2' | 'tier3' | 'vip' | 'moderator', number> | null;
  earn: { bits: number; gifts: number; tips: number; currency: string; cap: number } | null;
  repeat: { seconds: number; timer: ChatTimer } | null;
  claims: ChatClaim[];
  unclaimed: number;
}

interface TurnsChat extends ChatPart {
  earn: {
    keyword: string | null;
    reward: string | null;
    sub: boolean;
    super_chat: boolean;
    gifts: number;
    bits: number;
    tips: number;
    currency: string;
    raiders: number;
  };
  pick_keyword: string | null;
  playing: ChatTurn | null;
  next: ChatTurn[];
  waiting: number;
  paused: boolean;
}

interface BingoChat extends ChatPart {
  keyword: string;
  card_keyword: string;
  claim_keyword: string;
  claims: boolean;
}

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
