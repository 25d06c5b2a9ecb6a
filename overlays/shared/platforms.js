// What platforms are called, and the small mark that tells which one a name is from.

import { h } from './dom.js';

/** One that is not listed, such as a bot's own, goes by the word that it came with. @type {Record<string, string>} */
const NAMES = {
  twitch: 'Twitch',
  youtube: 'YouTube',
  kick: 'Kick',
  kofi: 'Ko-fi',
  streamlabs: 'Streamlabs',
  streamelements: 'StreamElements',
  tipeeestream: 'TipeeeStream',
  fourthwall: 'Fourthwall',
};

/** @param {string} platform */
export const platformName = (platform) => (Object.hasOwn(NAMES, platform) ? NAMES[platform] : platform);

/** @param {string[]} platforms */
export const platformNames = (platforms) => platforms.map(platformName).join(', ');

/** A tag to put beside a name, or nothing for someone who is not from chat. @param {string | null | undefined} platform */
export const platformMark = (platform) =>
  platform ? h('span', { class: 'gd-platform', 'data-platform': platform }, platformName(platform)) : null;

/** A name with its platform, for a line of plain text. @param {string} name @param {string | null | undefined} platform */
export const withPlatform = (name, platform) => (platform ? `${name} (${platformName(platform)})` : name);

/** The platform in the id of an entrant, unless they are known by name alone. @param {string | null} id */
export const platformOf = (id) => id?.match(/^(?!name:|address:)([^:]+):/)?.[1];

/** An overlay tells a platform only while more than one is in play. @param {{ chat: { mixed: boolean } | null }} view @param {string | null | undefined} platform */
export const ifMixed = (view, platform) => (view.chat?.mixed ? platform : null);
