// The stage's corner: a column of small things, such as the card and timers, that leaves the footage in sight.

import { h } from './dom.js';
import { refitAll } from './fit.js';

/** Design pixels are those of a canvas this large, wide or upright. */
const DESIGN_AREA = 1920 * 1080;
/** As long as the exit in `corner.css`. */
const EXIT_MS = 200;
/** Between the corner and a board that is up beside it. */
const GAP = 16;

/** @param {HTMLElement} box @param {() => void} onChange Told when something comes or goes. */
export function createCorner(box, onChange) {
  const column = h('div', 'gd-corner');
  /** @type {Map<string, HTMLElement>} */
  const slots = new Map();
  box.append(column);

  function layOut() {
    const scale = Math.sqrt((innerWidth * innerHeight) / DESIGN_AREA);
    const height = column.offsetHeight;
    box.style.setProperty('--corner-scale', String(Math.min(scale, box.clientWidth / column.offsetWidth)));
    box.style.setProperty('--corner-room', `${height ? (height + GAP) * scale : 0}px`);
  }
  addEventListener('resize', layOut);
  // The board's room follows from the column's height, and changing it inside the observer would be a loop.
  new ResizeObserver(() => setTimeout(layOut)).observe(column);
  layOut();

  return {
    get isEmpty() {
      return slots.size === 0;
    },

    /** Puts an element in the slot of this name, or empties the slot. @param {string} name @param {HTMLElement | null} element */
    set(name, element) {
      const old = slots.get(name);
      if ((old?.firstChild ?? null) === element) return;
      slots.delete(name);
      if (old) {
        old.toggleAttribute('data-leaving', true);
        setTimeout(() => old.remove(), element ? 0 : EXIT_MS);
      }
      if (element) {
        const slot = column.appendChild(h('div', { class: 'gd-slot', 'data-slot': name }, element));
        slots.set(name, slot);
        refitAll(slot);
      }
      onChange();
    },
  };
}
