// A loopback stand-in for Streamer.bot's WebSocket server, with what a browser test needs of it.

import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { WebSocketServer } from 'ws';

export const BOT_PASSWORD = 'secret-bot-password';

const INFO = { name: 'Streamer.bot', version: '1.0.7' };
const PUZZLE = { salt: 'c2FsdA==', challenge: 'Y2hhbGxlbmdl' };
const EVENTS = {
  Twitch: ['ChatMessage', 'RewardRedemption'],
  YouTube: ['Message'],
  Kick: ['ChatMessage'],
  Kofi: ['Donation'],
};

const digest = (text) => createHash('sha256').update(text).digest('base64');

export class StreamerBot {
  actions = ['Wave'];
  /** Each action that was run: `{name, args}`. */
  done = [];
  /** Each line that reached a chat: `{platform, message}`. */
  posted = [];
  /** What each connection has subscribed to, and whether it has signed in. */
  #peers = new Map();
  #events = 0;
  #server;

  /** Gives its port. */
  async start() {
    this.#server = new WebSocketServer({ host: '127.0.0.1', port: 0 });
    this.#server.on('connection', (socket) => this.#greet(socket));
    await once(this.#server, 'listening');
    return this.#server.address().port;
  }

  close() {
    for (const socket of this.#peers.keys()) socket.terminate();
    this.#server.close();
  }

  /** Sends an event such as `Kick.ChatMessage`, and tells whether anyone has subscribed to it. */
  emit(name, data) {
    const [source, type] = name.split('.');
    const event = JSON.stringify({ timeStamp: new Date().toISOString(), event: { source, type }, data });
    const listeners = [...this.#peers].filter(([, peer]) => peer.events[source]?.includes(type));
    for (const [socket] of listeners) socket.send(event);
    return listeners.length > 0;
  }

  sayOnKick(id, name, text) {
    const user = { id, name, login: name.toLowerCase(), role: 1 };
    return this.emit('Kick.ChatMessage', { messageId: `kick-${++this.#events}`, text, user });
  }

  sayOnYouTube(id, name, message) {
    return this.emit('YouTube.Message', {
      eventId: `youtube-${++this.#events}`,
      message,
      user: { id, name },
    });
  }

  #greet(socket) {
    const peer = { events: {}, isSignedIn: false };
    this.#peers.set(socket, peer);
    socket.on('error', () => {}).on('close', () => this.#peers.delete(socket));
    socket.on('message', (text) => {
      const request = JSON.parse(text);
      const answer = this.#answer(peer, request);
      socket.send(JSON.stringify({ id: request.id, status: answer.error ? 'error' : 'ok', ...answer }));
    });
    socket.send(JSON.stringify({ request: 'Hello', info: INFO, authentication: PUZZLE }));
  }

  #answer(peer, { request, authentication, events, action, args, platform, message }) {
    switch (request) {
      case 'Authenticate':
        peer.isSignedIn = authentication === digest(digest(BOT_PASSWORD + PUZZLE.salt) + PUZZLE.challenge);
        return peer.isSignedIn ? {} : { error: 'Authentication failed' };
      case 'GetInfo':
        return { info: INFO };
      case 'GetEvents':
        return { events: EVENTS };
      case 'Subscribe':
        peer.events = events;
        return { events };
      case 'GetBroadcaster':
        return { platforms: {}, connected: ['twitch', 'youtube', 'kick'] };
      case 'GetActions':
        return { actions: this.actions.map((name) => ({ id: name, name, enabled: true })) };
      case 'DoAction':
        this.done.push({ name: action.name, args });
        return {};
      case 'SendMessage':
        if (!peer.isSignedIn) return { error: 'Authentication required' };
        this.posted.push({ platform, message });
        return {};
      default:
        return { error: 'Unknown request' };
    }
  }
}
