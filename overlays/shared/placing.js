// The times when the board comes up with no draw: for a source that is new, after Put on air, and for a game's news.

import { serverNow } from './clock.js';
import { changed } from './dom.js';

/** Long enough to see the board and drag it into place. */
const SHOWN_MS = 10_000;
/** Put on air waits for another game's show, which is never longer than this. */
const CALL_WAIT_MAX_MS = 120_000;

/** OBS loads a source anew at each of its starts, so the browser's storage tells which ones are new. */
function firstLoadedAt() {
  const key = `glassdrum.first-loaded ${location.pathname}${location.search}`;
  const at = Number(localStorage.getItem(key) ?? serverNow());
  localStorage.setItem(key, String(at));
  return Math.min(at, serverNow());
}

export function createPlacing() {
  let untilMs = 0;
  let isFirstState = true;
  /** @type {number | undefined} */
  let answeredCall;
  /** @type {string | undefined} */
  let lastGame;
  const lastNews = {};

  return {
    /** The server time until which the board stays up. @param {import('./presence.js').Running} onAir @param {Look} look */
    until({ game, view, pages }, { called_up: call }) {
      const nowMs = serverNow();
      const isSameGame = game === lastGame;
      if (isFirstState) untilMs = firstLoadedAt() + SHOWN_MS;
      else if (!isSameGame) untilMs = 0;

      if (call?.game === game && call.at !== answeredCall && nowMs - call.at < CALL_WAIT_MAX_MS) {
        answeredCall = call.at;
        untilMs = Math.max(untilMs, (isFirstState ? call.at : nowMs) + SHOWN_MS);
      }
      const news = pages.news?.(view) ?? null;
      if (changed(lastNews, news) && news && !isFirstState) untilMs = nowMs + SHOWN_MS;

      // A later time is from before the clock was set back.
      untilMs = Math.min(untilMs, nowMs + SHOWN_MS);
      isFirstState = false;
      lastGame = game;
      return untilMs;
    },
  };
}
