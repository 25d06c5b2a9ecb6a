// The top bar's alarm: the one thing that the host must know of, wherever they are in the panel.

import { fill, h } from '../../overlays/shared/dom.js';
import { t } from '../../overlays/shared/texts.js';
import { actionsAlarm } from '../actions/running.js';
import { live, watch } from '../shared/live.js';
import { isStalled } from './pulse.js';

/** The gravest trouble, if there is any. @returns {string | undefined} */
function trouble() {
  if (!live.isUp) return t('panel.server_gone');
  if (isStalled()) return t('panel.stalled_alarm');
  const failure = live.get('storage')?.failure;
  if (failure) return failure;
  if (live.get('damage')?.damaged) return t('store.damage_alarm');
  return actionsAlarm();
}

export function createAlarm() {
  const element = h('div', { id: 'alarm', role: 'alert' });
  watch(trouble, (text) => fill(element, text));
  return element;
}
