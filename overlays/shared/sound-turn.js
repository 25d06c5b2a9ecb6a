// Chooses which of a browser's pages plays a game's sounds: one that OBS has on air, and then the longest waiting.
// Web Locks would do, but a page on a second computer is no secure context and has none.

/** How long a newcomer listens for a page that ranks before it. */
const LISTEN_MS = 120;
/** A step of standing outweighs any difference in age. */
const STANDING_MS = 1e13;
const [ON_AIR, UNKNOWN, OFF_AIR] = [0, 1, 2];

/** Multiview and Studio Mode unhide sources that nobody hears. OBS tells only of changes. */
let standing = UNKNOWN;
addEventListener('obsSourceActiveChanged', (event) => {
  standing = /** @type {CustomEvent} */ (event).detail.active ? ON_AIR : OFF_AIR;
});

/** @param {string} game */
export function takeTurn(game) {
  const channel = new BroadcastChannel(`glassdrum-sound-${game}`);
  const since = Date.now() + Math.random();
  const rank = () => standing * STANDING_MS + since;
  /** The pages that rank before this one, each known by its `since`. @type {Set<number>} */
  const elders = new Set();
  let askedAtMs = -Infinity;
  let answer = Promise.resolve(false);
  /** @type {Promise<unknown>} */
  let listened;

  const call = () => channel.postMessage({ since, rank: rank() });
  const leave = () => channel.postMessage({ since, left: true });
  function join() {
    elders.clear();
    askedAtMs = -Infinity;
    call();
    listened = new Promise((resolve) => setTimeout(resolve, LISTEN_MS));
  }

  channel.onmessage = ({ data }) => {
    if (!data.left && data.rank < rank()) return void elders.add(data.since);
    elders.delete(data.since);
    if (data.left) askedAtMs = -Infinity;
    else call();
  };
  addEventListener('pagehide', leave);
  addEventListener('obsSourceActiveChanged', join);
  join();

  return {
    game,
    /** Each answer also calls the roll, so a page that crashed holds the turn for one more sound at most. */
    isOurs() {
      if (performance.now() - askedAtMs < 1000) return answer;
      askedAtMs = performance.now();
      answer = listened.then(() => {
        const ours = elders.size === 0;
        elders.clear();
        if (!ours) call();
        return ours;
      });
      return answer;
    },
    release() {
      removeEventListener('pagehide', leave);
      removeEventListener('obsSourceActiveChanged', join);
      leave();
      listened.then(() => setTimeout(() => channel.close()));
    },
  };
}
