// The answer to `GET /api/chat`, which the private socket also sends as `{type: 'chat', chat}`. Each source
// adds its own part to the overview.

/** A source that is off has only its `status`. */
type ChatLink<Details = {}> = ChatStanding & Partial<Details & { down_since: number | null }>;

interface ChatStatus extends ChatOverview {
  twitch: ChatLink<TwitchDetails>;
  account: ChatLink & TwitchAccount;
  points: ChatLink & { problem: string | null };
  youtube: ChatLink<YouTubeDetails>;
  has_youtube_key: boolean;
  streamerbot: ChatLink<StreamerBotDetails>;
}
