// The panel's sections, in the order of its menu.

import { actions } from './actions.js';
import { chat } from './chat.js';
import { data } from './data.js';
import { history } from './history.js';
import { look } from './look.js';
import { overlays } from './overlays.js';
import { play } from './play.js';
import { preset } from './preset.js';
import { remote } from './remote.js';

/** @type {Section[]} */
export const SECTIONS = [play, preset, chat, actions, history, overlays, look, remote, data];
