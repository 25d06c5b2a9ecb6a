// The answer to `GET /api/chat`, which the private socket also sends as `{type: 'chat', chat}`.

interface ChatLink {
  status: 'off' | 'connecting' | 'connected' | 'error';
  code?: string;
  message?: string;
  down_since?: number | null;
}

interface HeardMessage {
  viewer: { platform: string; user_id: string; login: string; name: string; roles: string[]; tier: number };
  act: { kind: string; count?: number; bits?: number; viewers?: number; title?: string };
  text: string;
  at: number;
  rehearsal: boolean;
}

interface ChatReply {
  text: string;
  at: number;
  sent: boolean;
  problem: string | null;
}

interface ChatStatus {
  twitch: ChatLink & { channel?: string };
  youtube: ChatLink & {
    video?: string;
    reading?: boolean;
    quota?: { used: number; limit: number; minutes_left: number; resets_at: number };
  };
  has_youtube_key: boolean;
  account: ChatLink & {
    client_id: string | null;
    login: string | null;
    user_code: string | null;
    link: string | null;
  };
  points: ChatLink & { problem: string | null };
  can_post: boolean;
  received: number;
  refused: number;
  messages: HeardMessage[];
  replies: ChatReply[];
  unanswered: number;
}
