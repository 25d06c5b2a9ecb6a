// What the panel is told of the audience: the `audience` message, and `GET /api/audience`.

interface AudienceWinner extends ChatClaim {
  platform: string;
  account: { login: string; profile: string | null; rehearsal?: boolean };
  messages: { at: number; text: string }[];
}

interface AudienceLine {
  paused: boolean;
  queue: (ChatTurn & { id: number })[];
  unplayed: {
    id: number;
    name: string;
    platform: string;
    cause: string;
    reason: string;
    no_refund: boolean;
    at: number;
  }[];
  unplayed_total: number;
  turned_away: number;
}

interface AudienceDesk {
  options: Record<string, any>;
  winners: AudienceWinner[];
  refused: { total: number; over_limit: number; checking: number; revision: number };
  uncounted: { name: string; amount: number; currency: string; at: number }[];
  gap: { cause: string; since: number; until: number | null } | null;
  /** Each queue, as an `AudienceLine`. */
  [queue: string]: any;
  /** By game, the ways of paying that count in it. */
  paid: Record<string, string[]>;
  said: { game: string; text: string; at: number }[];
}
