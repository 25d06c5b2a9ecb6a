// Shrinks text to its box. CSS gives the box a width, a height and the full font size.

import { rich } from './art.js';
import { changed, fill, h } from './dom.js';

const SHRINK_STEP = 0.93;

/**
 * Puts a user's text in `box`, wrapping and shrinking it down to `min` of the full size, then cutting it short.
 * @param {HTMLElement} box @param {string} text
 */
export function fitText(box, text, min = 0.6) {
  if (!changed(box, text)) return box;
  box.classList.add('gd-fit');
  box.dataset.fit = String(min);
  fill(box, breakable(rich(text)));
  // By then the caller has put the box in the page.
  queueMicrotask(() => refit(box));
  return box;
}

/** A long login is best broken after an underscore. @param {HTMLElement} element */
function breakable(element) {
  for (const node of [...element.childNodes].filter((child) => child instanceof Text)) {
    const [first, ...rest] = node.data.split(/(?<=[^_]_)(?=[^_])/);
    if (rest.length) node.replaceWith(first, ...rest.flatMap((part) => [h('wbr'), part]));
  }
  return element;
}

/** Fits again after a change of font, theme or visibility. @param {ParentNode} root */
export function refitAll(root = document) {
  for (const box of root.querySelectorAll('.gd-fit')) refit(/** @type {HTMLElement} */ (box));
}

/** @param {HTMLElement} box */
function refit(box) {
  const text = /** @type {HTMLElement | null} */ (box.firstElementChild);
  if (!text || !box.clientWidth) return;
  text.removeAttribute('style');
  const overflows = () => text.scrollWidth > box.clientWidth + 1 || text.offsetHeight > box.clientHeight + 1;
  const min = Number(box.dataset.fit);
  // Words stay whole if they can. If one must break, the text may as well be large.
  for (const wrap of ['normal', 'anywhere']) {
    text.style.overflowWrap = wrap;
    for (let scale = 1; ; scale = Math.max(scale * SHRINK_STEP, min)) {
      text.style.fontSize = `${scale}em`;
      if (!overflows()) return;
      if (scale <= min) break;
    }
  }
  const lines = Math.floor((box.clientHeight + 1) / parseFloat(getComputedStyle(text).lineHeight));
  // Chromium hangs the ellipsis of a centred last line outside the box.
  text.style.cssText += `display:-webkit-box;overflow:hidden;text-align:start;-webkit-line-clamp:${lines || 1}`;
}

document.fonts.addEventListener('loadingdone', () => refitAll());
