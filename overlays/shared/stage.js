// Shows one game at a time in a box, with entrances and exits. Only the latest request counts.

import { awaitsViewers } from '../chat/words.js';
import { serverNow } from './clock.js';
import { changed } from './dom.js';
import { loadGame } from './games.js';
import { createScene } from './scene.js';
import { createSpeaker } from './sound.js';
import { language } from './texts.js';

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
 * @property {number} [idleMs] Leave after this long with nothing going on. 0 stays.
 * @property {() => Promise<void>} [prepare] Runs before anything is drawn.
 */

/**
 * @param {HTMLElement} box
 * @param {{ audible?: () => boolean } & Omit<PartContext, 'cue'>} [options]
 */
export function createStage(box, { audible = () => false, press, send } = {}) {
  const speaker = createSpeaker();
  /** @type {{ key: string, scene: ReturnType<typeof createScene> } | undefined} */
  let current;
  /** @type {Staging | undefined} */
  let latest;
  let queue = Promise.resolve();
  let activeAtMs = 0;
  let timer = 0;

  /** @param {Staging} staging */
  async function draw(staging) {
    const { game, view, look, parts } = staging;
    const [pages] = await Promise.all([loadGame(game), staging.prepare?.()]);
    speaker.tune({ game, view, look, wanted: audible() && !staging.hidden });
    const key = [game, parts, language()].join();
    if (current?.key !== key) {
      if (current) leave(current.scene);
      current = {
        key,
        scene: createScene(box, { game, pages, parts, context: { cue: speaker.cue, press, send } }),
      };
    }
    const { scene } = current;
    scene.update(view, look);
    scene.place(staging.size ?? 1, staging.position ?? 'center');

    const stayMs = staging.hidden ? 0 : timeToStay(staging, pages);
    const setShown = (/** @type {boolean} */ shown) => scene.element.toggleAttribute('data-shown', shown);
    // Reading the style first gives a new scene somewhere to enter from.
    if (!scene.element.hasAttribute('data-shown'))
      getComputedStyle(scene.element).getPropertyValue('opacity');
    setShown(stayMs > 0);
    if (stayMs > 0 && stayMs < Infinity) timer = window.setTimeout(() => setShown(false), stayMs);
  }

  /** @param {Staging} staging @param {GamePages} pages */
  function timeToStay({ game, view, idleMs }, pages) {
    // A page that has just loaded has seen no change, and goes by the last show alone.
    if (changed(box, [game, view])) activeAtMs = activeAtMs ? serverNow() : (view.show?.ends_at ?? 1);
    if (!idleMs || view.status === 'showing' || pages.isBusy?.(view) || awaitsViewers(view.chat))
      return Infinity;
    return activeAtMs + idleMs - serverNow();
  }

  /** @param {Staging} staging */
  function show(staging) {
    latest = staging;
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
      speaker.destroy();
      current?.scene.destroy();
    });
  }

  return { show, destroy };
}

/** @param {{ element: HTMLElement, destroy: () => void }} scene */
function leave(scene) {
  scene.element.removeAttribute('data-shown');
  setTimeout(scene.destroy, EXIT_MS);
}
