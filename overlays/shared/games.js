// Finds a game's pages by its name: `overlays/GAME/index.js` and `style.css`.

import { loadStyle } from './dom.js';

const RELOADED_KEY = 'glassdrum.reloaded-at';
const RELOAD_GAP_MS = 30_000;

/** @type {Map<string, Promise<GamePages>>} */
const loaded = new Map();

/** @param {string} game @returns {Promise<GamePages>} */
export function loadGame(game) {
  const known = loaded.get(game);
  if (known) return known;
  const script = `/assets/overlays/${game}/index.js`;
  const style = loadStyle(`/assets/overlays/${game}/style.css`);
  const pages = import(script).then(async (module) =>
    (await style) ? module : Promise.reject(new Error(`${game} has no styles`)),
  );
  loaded.set(game, pages);
  pages.catch(() => {
    loaded.delete(game);
    fetch(script).then(
      ({ ok }) => ok && reloadOnce(),
      () => {},
    );
  });
  return pages;
}

/** A page remembers a failed import for good. It reloads only when the server answers, since OBS never retries. */
function reloadOnce() {
  if (Date.now() - Number(sessionStorage.getItem(RELOADED_KEY)) < RELOAD_GAP_MS) return;
  sessionStorage.setItem(RELOADED_KEY, String(Date.now()));
  location.reload();
}
