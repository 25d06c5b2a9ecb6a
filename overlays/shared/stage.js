// Shows one game at a time in a box, with entrances and exits. Only the latest request counts.

import { loadTexts, textsVersion } from './audience.js';
import { serverNow } from './clock.js';
import { changed } from './dom.js';
import { loadGame } from './games.js';
import { markRehearsal } from './rehearsal.js';
import { createScene } from './scene.js';
import { createSpeaker } from './sound.js';

/** As long as the exit in `base.css`. */
const EXIT_MS = 200;
const RETRY_MS = 2000;

/**
 * @typedef {object} Staging
 * @property {string} game
 * @property {View} view
 * @property {Look} look
 * @property {PartName[]} parts
 * @property {number} [size]
 * @property {string} [position]
 * @property {boolean} [hidden]
 * @property {boolean} [isAway] Out of sight, as between draws, but not silenced.
 * @property {number} [idleMs] Leave after this long with nothing going on. 0 stays.
 * @property {() => Promise<void>} [prepare] Runs before anything is drawn.
 */

/**
 * @param {HTMLElement} box
 * @param {{ audible?: () => boolean, onShown?: () => void } & Omit<PartContext, 'cue'>} [options]
 */
export function createStage(box, { audible = () => false, onShown, press, send } = {}) {
  const speaker = createSpeaker();
  /** @type {{ key: string, game: string, scene: ReturnType<typeof createScene> } | undefined} */
  let current;
  /** @type {Staging | undefined} */
  let latest;
  let queue = Promise.resolve();
  let activeAtMs = 0;
  let timer = 0;
  let restTimer = 0;
  let isShown = false;

  /** @param {Staging} staging */
  async function draw(staging) {
    const { game, view, look, parts } = staging;
    const [pages] = await Promise.all([loadGame(game), loadTexts(look), staging.prepare?.()]);
    speaker.tune({ game, view, look, wanted: audible() && !staging.hidden });
    const key = [game, parts, textsVersion()].join();
    if (current?.key !== key) {
      if (current) leave(current.scene);
      current = {
        key,
        game,
        scene: createScene(box, { game, pages, parts, context: { cue: speaker.cue, press, send } }),
      };
    }
    const { scene } = current;
    const stayMs = staging.hidden || staging.isAway ? 0 : timeToStay(staging, pages);
    // A part measures itself as it draws, so it is back in the page first.
    if (stayMs > 0) scene.element.hidden = false;
    scene.update(view, look);
    scene.place(staging.size ?? 1, staging.position ?? 'center');
    setShown(scene.element, stayMs > 0);
    if (stayMs > 0 && stayMs < Infinity)
      timer = window.setTimeout(() => setShown(scene.element, false), stayMs);
  }

  /** @param {HTMLElement} element @param {boolean} shown */
  function setShown(element, shown) {
    // Reading the style first gives a scene somewhere to enter from.
    if (shown && !element.hasAttribute('data-shown')) getComputedStyle(element).getPropertyValue('opacity');
    element.toggleAttribute('data-shown', shown);
    clearTimeout(restTimer);
    // Out of the layout, a scene costs nothing, whatever goes on in it.
    if (!shown) restTimer = window.setTimeout(() => (element.hidden = true), EXIT_MS);
    isShown = shown;
    onShown?.();
  }

  /** @param {Staging} staging @param {GamePages} pages */
  function timeToStay({ game, view, idleMs }, pages) {
    // A page that has just loaded has seen no change, and goes by the last show alone.
    if (changed(box, [game, view])) activeAtMs = activeAtMs ? serverNow() : (view.show?.ends_at ?? 1);
    if (!idleMs || view.status === 'showing' || pages.isBusy?.(view)) return Infinity;
    return activeAtMs + idleMs - serverNow();
  }

  /** @param {Staging} staging */
  function show(staging) {
    latest = staging;
    markRehearsal(box, staging.look);
    queue = queue.then(async () => {
      if (staging !== latest) return;
      clearTimeout(timer);
      await draw(staging).catch((error) => {
        console.error(error);
        timer = window.setTimeout(() => staging === latest && show(staging), RETRY_MS);
      });
    });
    return queue;
  }

  function destroy() {
    latest = undefined;
    queue.then(() => {
      clearTimeout(timer);
      clearTimeout(restTimer);
      speaker.destroy();
      current?.scene.destroy();
    });
  }

  return {
    show,
    destroy,
    get isShown() {
      return isShown;
    },
    get game() {
      return current?.game;
    },
  };
}

/** @param {{ element: HTMLElement, destroy: () => void }} scene */
function leave(scene) {
  scene.element.removeAttribute('data-shown');
  setTimeout(scene.destroy, EXIT_MS);
}
