// The notice of a gap in chat, which holds timers and queues until the host resumes or extends.

import { fill, h } from '../../overlays/shared/dom.js';
import { platformName } from '../../overlays/shared/platforms.js';
import { language, t } from '../../overlays/shared/texts.js';
import { button, notice, row } from '../shared/controls.js';
import { live, watch } from '../shared/live.js';
import { order } from './desk.js';

export const EXTEND_SECONDS = 30;

/** @param {number} ms */
const time = (ms) => new Date(ms).toLocaleTimeString(language());

/** @param {NonNullable<AudienceDesk['gap']>} gap */
function describe({ cause, since, until }) {
  const times = {
    since: time(since),
    until: time(until ?? since),
    platform: platformName(cause),
  };
  if (cause === 'restart') return t('play.gap_restart', times);
  if (cause === 'clock') return t('play.gap_clock', times);
  if (cause === 'storage') return t('play.gap_storage', times);
  if (cause === 'rehearsal') return t('play.gap_rehearsal', times);
  if (cause === 'untold') return t('play.gap_untold');
  if (cause === 'bot') return t('play.gap_bot', times);
  if (cause === 'unread') return t('play.gap_unread', times);
  return until === null ? t('play.gap_down', times) : t('play.gap_back', times);
}

export function gapNotice() {
  const element = h('div', { class: 'stack', role: 'alert', 'data-audience': 'gap' });
  const actions = row(
    button(t('play.resume'), () => order('resume'), 'primary'),
    button(t('play.resume_extend', { count: EXTEND_SECONDS }), () =>
      order('resume', { seconds: EXTEND_SECONDS }),
    ),
  );
  watch(
    () => live.audience.gap,
    (gap) =>
      fill(
        element,
        gap &&
          notice(
            'advice',
            h('div', 'stack', h('p', {}, h('b', {}, describe(gap)), ' ', t('play.gap_help')), actions),
          ),
      ),
  );
  return element;
}
