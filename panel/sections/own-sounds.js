// The list of sounds: each can be heard, and replaced by a file of the host's.

import { art } from '../../overlays/shared/art.js';
import { serverNow } from '../../overlays/shared/clock.js';
import { h } from '../../overlays/shared/dom.js';
import { playCue } from '../../overlays/shared/sound.js';
import { CUES } from '../../overlays/shared/synth.js';
import { t } from '../../overlays/shared/texts.js';
import { send } from '../shared/api.js';
import { acceptDrop, button, chooseFile, hint } from '../shared/controls.js';
import { live, watch } from '../shared/live.js';

/** @param {Cue} cue */
function cueRow(cue) {
  const sound = t(`look.cue_${cue}`);
  const upload = (/** @type {File} */ file) => send(`/api/sounds/${cue}`, file);
  const reset = button(t('look.built_in'), () => send(`/api/sounds/${cue}/remove`), {
    'aria-label': t('look.built_in_for', { sound }),
  });
  const element = h(
    'div',
    { class: 'cue', 'data-cue': cue },
    button(art({ emoji: '🔊' }), () => playCue(cue, serverNow(), live.settings), {
      'aria-label': t('look.listen', { sound }),
    }),
    h('span', {}, sound),
    reset,
    button(t('look.choose'), () => chooseFile('.mp3,.ogg,.wav', upload), {
      'aria-label': t('look.choose_for', { sound }),
    }),
  );
  acceptDrop(element, upload);
  watch(
    () => Object.keys(live.settings.files).some((name) => name.startsWith(`sounds/${cue}.`)),
    (isOwn) => (reset.hidden = !isOwn),
  );
  return element;
}

export const ownSounds = () =>
  h('details', {}, h('summary', {}, t('look.own_sounds')), hint(t('look.own_sounds_help')), CUES.map(cueRow));
