// A draw that repeats by itself: starting it, its countdown, and stopping it.

import { clockFace } from '../../../overlays/chat/countdown.js';
import { serverNow } from '../../../overlays/shared/clock.js';
import { h } from '../../../overlays/shared/dom.js';
import { t } from '../../../overlays/shared/texts.js';
import { button, field, hint, row } from '../../shared/controls.js';
import { durationInput, formatDuration } from '../../shared/duration.js';
import { watch } from '../../shared/live.js';
import { fold } from '../../audience/desk.js';

/** @import { Game } from '../../shell/game.js' */

const SHORTEST_SECONDS = 10;

/** @param {Game} game */
export function repeatRules(game) {
  const every = durationInput('minutes', SHORTEST_SECONDS);
  const { redraw } = watch(() => game.state.view.chat?.repeat?.seconds ?? 0, every.show);
  every.input.onchange = async () => {
    const seconds = every.read();
    if (seconds === undefined || !(await game.send('repeat', { seconds }))) redraw();
  };
  return fold(t('play.repeat'), field(t('play.repeat_every'), every.input), hint(t('play.repeat_help')));
}

/** @param {Game} game */
export function repeatState(game) {
  const words = h('span');
  const element = row(
    words,
    button(t('play.repeat_stop'), () => game.send('repeat', { seconds: 0 })),
  );
  watch(
    () => game.state,
    ({ view }) => {
      const repeat = view.chat?.repeat;
      element.hidden = !repeat;
      if (!repeat) return;
      const left = clockFace(repeat.timer, serverNow());
      words.textContent = t('play.repeat_next', { left, every: formatDuration(repeat.seconds) });
    },
  );
  return element;
}
