// The mark that tells anyone who sees a rehearsal that nothing in it counts.

import { t } from './audience.js';
import { h } from './dom.js';

/** Puts the mark over `box`, or takes it away. @param {HTMLElement} box @param {Look} look */
export function markRehearsal(box, look) {
  const mark = box.querySelector(':scope > .gd-rehearsal');
  if (!look.rehearsal || look.hidden) return mark?.remove();
  (mark ?? box.appendChild(h('div', 'gd-rehearsal'))).textContent = t('strip.rehearsal');
}
