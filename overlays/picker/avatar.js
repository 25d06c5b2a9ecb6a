// A viewer's mark: their initial, on a disc of their colour in chat.

import { characters } from '../shared/art.js';
import { h } from '../shared/dom.js';
import { inkOn } from '../shared/palette.js';

/** @typedef {Record<string, string | undefined>} Colours Chat colours, by name. */

const THEME_COLOURS = 5;

/** Someone with no colour of their own always gets the same one of the theme's. @param {string} name @param {Colours} colours */
export function avatar(name, colours) {
  const own = Object.hasOwn(colours, name) && colours[name];
  const sum = [...name.slice(0, 12)].reduce((total, letter) => total + (letter.codePointAt(0) ?? 0), 0);
  const style = own
    ? `background:${own};color:${inkOn(own)}`
    : `background:var(--gd-colour-${(sum % THEME_COLOURS) + 1})`;
  const initial = characters(name).find((character) => /^[\p{L}\p{N}]/u.test(character)) ?? '★';
  return h('span', { class: 'picker-avatar', style, 'data-initial': initial, 'aria-hidden': 'true' });
}
