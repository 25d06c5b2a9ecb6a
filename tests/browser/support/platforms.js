// Loopback stand-ins for Twitch, YouTube and Streamer.bot, with what a browser test needs of each. The ones in
// tests/it/stand_ins are stricter, and stage the platforms' faults.

import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { WebSocketServer } from 'ws';
import { StreamerBot } from './streamerbot.js';
import { studioTest, until } from './studio.js';

export const CHANNEL = 'host';
export const VIDEO = 'aB3_x-9QrsT';
export const API_KEY = 'secret-youtube-key';

export class Platforms {
  /** Whether the streamer has confirmed the sign-in code. */
  isConfirmed = false;
  /** While true, Twitch's chat takes no connection. */
  isIrcDown = false;
  /** Each line that was posted in Twitch's chat. */
  posted = [];
  /** The channel's rewards. */
  rewards = [];
  bot = new StreamerBot();
  #items = [];
  #lines = 0;
  #irc = new Set();
  #eventsub;
  #http = createServer(async (request, response) => {
    const [status, body] = await this.#answer(new URL(request.url, 'http://127.0.0.1'), request);
    response.writeHead(status, { 'Content-Type': 'application/json' }).end(JSON.stringify(body));
  });
  #sockets = new WebSocketServer({ server: this.#http }).on('connection', (socket, { url }) =>
    this.#greet(socket, url),
  );

  /** Gives the variables that point the program here. */
  async start() {
    await once(this.#http.listen(0, '127.0.0.1'), 'listening');
    const address = `127.0.0.1:${this.#http.address().port}`;
    return {
      GLASSDRUM_TWITCH_IRC_URL: `ws://${address}/irc`,
      GLASSDRUM_TWITCH_EVENTSUB_URL: `ws://${address}/eventsub`,
      GLASSDRUM_TWITCH_AUTH_URL: `http://${address}`,
      GLASSDRUM_TWITCH_API_URL: `http://${address}`,
      GLASSDRUM_YOUTUBE_API_URL: `http://${address}`,
      GLASSDRUM_STREAMERBOT_URL: `ws://127.0.0.1:${await this.bot.start()}`,
    };
  }

  close() {
    this.bot.close();
    for (const socket of this.#sockets.clients) socket.terminate();
    this.#http.close().closeAllConnections();
  }

  /** Has the server read both platforms. */
  async connect(server) {
    await server.post('/api/chat/twitch', { channel: CHANNEL });
    await server.post('/api/chat/youtube', { video: VIDEO, api_key: API_KEY });
    await until(async () => {
      const { twitch, youtube } = await server.get('/api/chat');
      return twitch.status === 'connected' && youtube.status === 'connected';
    });
  }

  /** `tags` are more IRC tags, such as `bits=100`. */
  sayOnTwitch(userId, name, text, tags = 'badges=') {
    const own = `id=line-${++this.#lines};display-name=${name.replaceAll(' ', '\\s')};user-id=${userId};tmi-sent-ts=${Date.now()}`;
    for (const socket of this.#irc)
      socket.send(`@${tags};${own} :user${userId}!user@host PRIVMSG #${CHANNEL} :${text}\r\n`);
  }

  /** Signs the server in as the channel's owner, and waits until it hears channel points. */
  async signIn(server) {
    this.isConfirmed = true;
    await server.post('/api/chat/twitch/sign-in', { client_id: 'testclientid0123456789abcdefgh' });
    await until(async () => (await server.get('/api/chat')).points.status === 'connected');
  }

  /** A viewer spends channel points on one of `rewards`. */
  redeem(userId, name, reward) {
    const event = {
      id: `redemption-${++this.#lines}`,
      user_id: userId,
      user_login: `user${userId}`,
      user_name: name,
      user_input: '',
      status: 'unfulfilled',
      reward,
      redeemed_at: new Date().toISOString(),
    };
    const subscription = { type: 'channel.channel_points_custom_reward_redemption.add' };
    this.#eventsub.send(
      JSON.stringify({ metadata: { message_type: 'notification' }, payload: { event, subscription } }),
    );
  }

  /** It is heard at the next read, which `POST /api/chat/check` brings forward. */
  sayOnYouTube(channelId, displayName, messageText) {
    const snippet = {
      type: 'textMessageEvent',
      publishedAt: new Date().toISOString(),
      textMessageDetails: { messageText },
    };
    this.#items.push({
      id: `item-${this.#items.length}`,
      snippet,
      authorDetails: { channelId, displayName },
    });
  }

  /** Drops Twitch's chat, until `isIrcDown` is set back. */
  cutIrc() {
    this.isIrcDown = true;
    for (const socket of this.#irc) socket.terminate();
  }

  #greet(socket, path) {
    if (path === '/eventsub') {
      this.#eventsub = socket;
      const session = { id: 'session', keepalive_timeout_seconds: 600 };
      return socket.send(
        JSON.stringify({ metadata: { message_type: 'session_welcome' }, payload: { session } }),
      );
    }
    if (this.isIrcDown) return socket.terminate();
    const replies = {
      NICK: ':tmi.twitch.tv 001 justinfan :Welcome',
      JOIN: `@room-id=1000 :tmi.twitch.tv ROOMSTATE #${CHANNEL}`,
      PING: 'PONG :tmi.twitch.tv',
    };
    this.#irc.add(socket);
    socket.on('error', () => {}).on('close', () => this.#irc.delete(socket));
    socket.on('message', (line) => socket.send(`${replies[String(line).split(' ')[0]] ?? ''}\r\n`));
  }

  async #answer({ pathname, searchParams }, request) {
    switch (pathname) {
      case '/channels':
        return [200, { items: [{ contentDetails: { relatedPlaylists: { uploads: 'UUhost' } } }] }];
      case '/playlistItems':
        return [200, { items: [{ contentDetails: { videoId: VIDEO } }] }];
      case '/videos':
        if (request.headers['x-goog-api-key'] !== API_KEY)
          return [400, { error: { details: [{ reason: 'API_KEY_INVALID' }] } }];
        return [
          200,
          {
            items: [
              {
                id: VIDEO,
                liveStreamingDetails: { activeLiveChatId: 'chat-1', actualStartTime: '2026-01-01T00:00:00Z' },
              },
            ],
          },
        ];
      case '/liveChat/messages':
        return [
          200,
          {
            items: this.#items.slice(Number(searchParams.get('pageToken'))),
            nextPageToken: String(this.#items.length),
            pollingIntervalMillis: 200,
          },
        ];
      case '/device':
        return [
          200,
          {
            device_code: 'device',
            user_code: 'WXYZABCD',
            verification_uri: 'https://www.twitch.tv/activate?device-code=WXYZABCD',
            expires_in: 1800,
            interval: 1,
          },
        ];
      case '/token':
        return this.isConfirmed
          ? [200, { access_token: 'secret-access', refresh_token: 'secret-refresh' }]
          : [400, { message: 'authorization_pending' }];
      case '/validate':
        return [200, { login: CHANNEL, user_id: '1000', scopes: [] }];
      case '/chat/messages':
        this.posted.push((await json(request)).message);
        return [200, { data: [{ is_sent: true }] }];
      case '/channel_points/custom_rewards':
        if (request.method === 'GET') return [200, { data: this.rewards }];
        if (request.method === 'POST') this.rewards.push({ id: 'made-here', ...(await json(request)) });
        return [200, { data: this.rewards.slice(-1) }];
      default:
        return [200, { data: [] }];
    }
  }
}

/** A `studioTest` whose server is pointed at stand-ins of its own: `body(studio, platforms, context)`. */
export function chatTest(name, body, env = {}) {
  const platforms = new Platforms();
  async function start(context) {
    context.after(() => platforms.close());
    return { ...(await platforms.start()), ...env };
  }
  studioTest(name, (studio, context) => body(studio, platforms, context), start);
}
