// `/overlay/timers`: the timers by themselves, as wide as their browser source.

import { pageUrl } from '../shared/address.js';
import { fill, h } from '../shared/dom.js';
import { refitAll } from '../shared/fit.js';
import { applyLook } from '../shared/look.js';
import { connect } from '../shared/socket.js';
import { createTimers } from './timers.js';

const ROWS_MAX = 6;

const screen = /** @type {HTMLElement} */ (document.getElementById('screen'));
const column = screen.appendChild(h('div', 'gd-timers-page'));
const timers = createTimers(ROWS_MAX, (element) => {
  if (column.firstChild === element) return;
  fill(column, element);
  refitAll(column);
});

function layOut() {
  const across = screen.clientWidth / column.offsetWidth;
  const down = screen.clientHeight / Math.max(column.offsetHeight, 1);
  column.style.transform = `scale(${Math.min(across, down)})`;
}
addEventListener('resize', layOut);
new ResizeObserver(layOut).observe(column);

// The look comes with the games' states.
connect(pageUrl('/ws', { game: 'timers', all: '1' }), {
  /** @param {StateMessage | TimersMessage} message */
  onMessage(message) {
    timers.hear(message);
    if ('look' in message) applyLook(message.look).catch(console.error);
  },
});
