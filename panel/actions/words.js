// An action in the host's words.

import { t } from '../../overlays/shared/texts.js';

/** Each is the key that an action of that kind has. */
export const KINDS = ['timer', 'obs_scene', 'obs_source', 'obs_filter', 'streamerbot', 'webhook'];

/** @param {object} action */
export const kindOf = (action) => KINDS.find((kind) => kind in action) ?? KINDS[0];

/** Such as "Filter “Mirror”". @param {ResultAction} action */
export function describe(action) {
  const kind = kindOf(action);
  return t(`actions.is_${kind}`, { name: /** @type {Record<string, any>} */ (action)[kind] });
}
