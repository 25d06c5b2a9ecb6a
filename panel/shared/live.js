// The latest message of each type from the private socket, and the one way to follow them: `watch`.
// The panel shows only what the server has confirmed.

import { connect } from '../../overlays/shared/socket.js';
import { isLatestToken, storedToken } from './api.js';
import { isSame } from './same.js';

const WRONG_TOKEN = 4401;
/** The server sends these to every panel as it connects. */
const FIRST_MESSAGES = ['settings', 'chat', 'audience', 'overlays'];

/** By topic, which is a type and a game. @type {Map<string, any>} */
const latest = new Map();
/** @type {Set<{ topics: Set<string>, check: () => void }>} */
const watchers = new Set();
/** The topics that the running `pick` has read. @type {Set<string> | null} */
let topicsRead = null;

export const live = {
  /** Undefined until one has come. @param {string} type @param {string} [game] */
  get(type, game = '') {
    const topic = `${type}/${game}`;
    topicsRead?.add(topic);
    return latest.get(topic);
  },

  /** Whether the parts below are all here. No card is built before that. */
  get hasArrived() {
    return FIRST_MESSAGES.every((type) => live.get(type));
  },

  /** @returns {Settings} */
  get settings() {
    return live.get('settings').settings;
  },

  /** @returns {ChatStatus} */
  get chat() {
    return live.get('chat').chat;
  },

  /** @returns {AudienceDesk} */
  get audience() {
    return live.get('audience').audience;
  },

  /** How many overlays are connected. @returns {{ total: number, counts: Record<string, number>, layouts: Record<string, number> }} */
  get overlays() {
    const { total, counts, layouts } = live.get('overlays');
    return { total, counts, layouts };
  },

  get isUp() {
    return live.get('link')?.up === true;
  },
};

/**
 * Calls `show` with what `pick` returns: now, and again whenever that has changed. `pick` reads plain
 * data from `live` or from a game's `state`, and runs again only when a message that it read is replaced.
 * `redraw` calls `show` although nothing has changed, which puts a control back after a refusal.
 * @template Part @param {() => Part} pick @param {(part: Part) => unknown} show
 */
export function watch(pick, show) {
  const watcher = { topics: new Set(), check };
  let shown = read();

  function read() {
    const outer = topicsRead;
    watcher.topics.clear();
    topicsRead = watcher.topics;
    try {
      return pick();
    } finally {
      topicsRead = outer;
    }
  }

  function check() {
    const part = read();
    if (isSame(part, shown)) return;
    shown = part;
    show(part);
  }

  watchers.add(watcher);
  show(shown);
  return {
    stop: () => void watchers.delete(watcher),
    redraw: () => void show(shown),
  };
}

/** Resolves once `isMet` holds. It reads what a `pick` may read. @param {() => unknown} isMet */
export async function once(isMet) {
  let stop = () => {};
  await new Promise((resolve) => {
    stop = watch(isMet, (met) => met && resolve(null)).stop;
  });
  stop();
}

/** Replaces a topic's message. The panel publishes a few of its own, such as `link`. @param {{ type: string, game?: string } & Record<string, unknown>} message */
export function publish(message) {
  const topic = `${message.type}/${message.game ?? ''}`;
  latest.set(topic, message);
  for (const watcher of watchers) {
    try {
      if (watcher.topics.has(topic)) watcher.check();
    } catch (error) {
      // One broken card must not freeze the big button.
      reportError(error);
    }
  }
}

/** @param {() => void} onRefused */
export function startLive(onRefused) {
  let token = '';
  connect(new URL('/api/ws', location.origin).href, {
    greeting() {
      token = storedToken();
      return token;
    },
    onMessage(message) {
      if (!live.isUp) publish({ type: 'link', up: true });
      publish(message);
    },
    onClose(code) {
      if (live.isUp) publish({ type: 'link', up: false });
      const isRefused = code === WRONG_TOKEN && isLatestToken(token);
      if (isRefused) onRefused();
      return !isRefused;
    },
  });
}
