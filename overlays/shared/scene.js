// A game's parts side by side (or stacked, in an upright box), drawn in design pixels and scaled to fit a box of any size.

import { mountStrip } from '../chat/strip.js';
import { language } from './audience.js';
import { h } from './dom.js';
import { refitAll } from './fit.js';

/**
 * @param {HTMLElement} box Positioned, and sized by its own CSS, which may use `--scene-ratio`.
 * @param {{ game: string, pages: GamePages, parts: PartName[], context: PartContext }} what
 */
export function createScene(box, { game, pages, parts, context }) {
  const scene = h('div', { class: 'gd-scene', 'data-game': game, lang: language() });
  const element = box.appendChild(h('div', 'gd-entrance', scene));
  const mounted = parts.flatMap((name) => {
    const root = h('div', { class: 'gd-part', 'data-part': name, style: `width:${pages[name].width}px` });
    const part = pages[name].mount(scene.appendChild(root), context);
    return name === 'board' && pages.strip ? [part, mountStrip(root, pages.strip)] : [part];
  });
  let placing = { size: 1, position: 'center' };
  let wasVisible = false;

  function layOut() {
    scene.toggleAttribute('data-upright', element.clientHeight > element.clientWidth);
    const { offsetWidth: width, offsetHeight: height } = scene;
    if (width && !wasVisible) refitAll(scene);
    wasVisible = width > 0;
    if (!width || !height) return;
    // The ratio can resize the box, which inside the observer's own call would be a loop.
    setTimeout(() => element.isConnected && box.style.setProperty('--scene-ratio', String(width / height)));
    const scale = Math.min(element.clientWidth / width, element.clientHeight / height) * placing.size;
    const x = (element.clientWidth - width * scale) * share(placing.position, 'left', 'right');
    const y = (element.clientHeight - height * scale) * share(placing.position, 'top', 'bottom');
    scene.style.transform = `translate(${Math.round(x)}px, ${Math.round(y)}px) scale(${scale})`;
  }
  const observer = new ResizeObserver(layOut);
  for (const each of [element, ...scene.children]) observer.observe(each);

  return {
    element,
    /** @param {View} view @param {Look} look */
    update(view, look) {
      scene.dataset.status = view.status;
      for (const part of mounted) part.update(view, look);
    },
    /** @param {number} size Of the largest that fits. @param {string} position Such as `top-left`. */
    place(size, position) {
      if (size === placing.size && position === placing.position) return;
      placing = { size, position };
      layOut();
    },
    destroy() {
      observer.disconnect();
      for (const part of mounted) part.destroy?.();
      element.remove();
    },
  };
}

/** How much of the spare room goes before the scene. @param {string} position @param {string} start @param {string} end */
function share(position, start, end) {
  if (position.includes(start)) return 0;
  return position.includes(end) ? 1 : 0.5;
}
