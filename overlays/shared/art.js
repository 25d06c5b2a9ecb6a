// Emoji and pictures. Emoji come from the embedded set, so that every computer shows the same.

import { pageUrl } from './address.js';
import { h } from './dom.js';

const segmenter = new Intl.Segmenter();
/** ©, ® and ™ count as pictographs, but are letters unless they ask to be emoji. */
const EMOJI = /\p{Emoji_Presentation}|[\u{fe0f}]|\u{20e3}|(?![©®™])\p{Extended_Pictographic}/u;

/** The characters of a text as a reader counts them. @param {string} text */
export const characters = (text) => Array.from(segmenter.segment(text), ({ segment }) => segment);

/** @param {string} emoji */
const emojiUrl = (emoji) => `/assets/emoji/${encodeURIComponent(emoji)}`;

/** Changes when a picture comes or goes. */
let picturesStamp = '';
/** What each stand-in for a missing picture should have shown. @type {WeakMap<Element, Art>} */
const missing = new WeakMap();

/** Tries the missing pictures again, if the folder has changed. @param {string} stamp */
export function setPicturesStamp(stamp) {
  if (stamp === picturesStamp) return;
  picturesStamp = stamp;
  for (const standIn of document.querySelectorAll('.gd-art[data-missing]')) {
    const again = art(missing.get(standIn) ?? {});
    if (again) standIn.replaceWith(again);
  }
}

/** The address of a prize's picture, or else of its emoji. @param {Art} art */
export function artUrl({ emoji, picture }) {
  if (picture) {
    const path = picture.split('/').map(encodeURIComponent).join('/');
    return pageUrl(`/pictures/${path}`, picturesStamp ? { v: picturesStamp } : {});
  }
  return emoji ? emojiUrl(emoji) : null;
}

/** A prize's picture or emoji, 1em square, or null if it has neither. @param {Art} source @returns {HTMLElement | null} */
export function art(source) {
  const src = artUrl(source);
  if (!src) return null;
  const image = h('img', { class: 'gd-art', src, alt: '', draggable: 'false' });
  // A missing picture falls back to the emoji, and an unknown emoji to the computer's own font.
  image.onerror = () => {
    // The folder changed while this was being fetched.
    if (src !== artUrl(source)) return image.replaceWith(art(source) ?? '');
    const standIn = (source.picture && art({ emoji: source.emoji })) || h('span', 'gd-art', source.emoji);
    standIn.toggleAttribute('data-missing', Boolean(source.picture));
    missing.set(standIn, source);
    image.replaceWith(standIn);
  };
  return image;
}

/** A user's text, kept apart from the direction of what surrounds it, with its emoji drawn. @param {string} text */
export function rich(text) {
  if (!EMOJI.test(text)) return h('bdi', {}, text);
  const element = h('bdi', {}, characters(text).map(drawn));
  element.normalize();
  return element;
}

/** @param {string} character */
function drawn(character) {
  if (!EMOJI.test(character)) return character;
  const image = h('img', { src: emojiUrl(character), alt: '', draggable: 'false' });
  const element = h('span', 'gd-emoji', image, h('span', {}, character));
  image.onerror = () => element.replaceWith(character);
  return element;
}
