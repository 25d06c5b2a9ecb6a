// The choice of a show's speed, which every game shares.

import { t } from '../../overlays/shared/texts.js';
import { send } from './api.js';
import { choice } from './controls.js';
import { live, watch } from './live.js';

/** @param {{ show?: string, fast?: string }} [labels] A game's own words for them. */
export function speedChoice({ show = t('panel.speed_show'), fast = t('panel.speed_fast') } = {}) {
  /** @type {[string, string][]} */
  const options = [
    ['show', show],
    ['fast', fast],
    ['instant', t('panel.speed_instant')],
  ];
  const { element, set } = choice(t('panel.speed'), options, (speed) => send('/api/settings', { speed }));
  watch(() => live.settings.speed, set);
  return element;
}
