// Speaks each call, once its show has ended, with the browser's voices. The choice stays in this browser.

import { fill, h } from '../../overlays/shared/dom.js';
import { language, t as forAudience } from '../../overlays/shared/audience.js';
import { t } from '../../overlays/shared/texts.js';
import { freshWin, winnerNames } from '../../overlays/bingo/pieces.js';
import { field, hint, select, toggle } from '../shared/controls.js';
import { watch } from '../shared/live.js';

const ON_KEY = 'glassdrum.bingo-speaks';
const VOICE_KEY = 'glassdrum.bingo-voice';

/** The voices on this computer come first: the others send the text to their maker. */
function voices() {
  const fitting = speechSynthesis.getVoices().filter(({ lang }) => lang.startsWith(language()));
  return fitting.sort((a, b) => Number(b.localService) - Number(a.localService));
}

/** @param {string} text */
function say(text) {
  const voice = voices().find(({ name }) => name === localStorage.getItem(VOICE_KEY)) ?? voices()[0] ?? null;
  // A call that is still being read must not hold up the next.
  speechSynthesis.cancel();
  speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { lang: language(), voice }));
}

/** @param {BingoView} view */
function spoken(view) {
  // A voice would read the hyphen of «Н-32» as a minus.
  const call = [view.last?.nickname, view.last?.call.replace(/[- ]/, ', ')].filter(Boolean).join(', ');
  const win = freshWin(view);
  return win ? `${call}. ${forAudience('bingo.spoken_win', { names: winnerNames(win) })}` : call;
}

/** @param {import('../shell/game.js').Game} game */
export function voiceControls(game) {
  if (!('speechSynthesis' in window)) return null;
  const choices = h('div', 'stack');
  const speaks = toggle(t('bingo.speak'), (on) => {
    localStorage.setItem(ON_KEY, on ? 'yes' : '');
    listVoices();
  });
  speaks.set(Boolean(localStorage.getItem(ON_KEY)));

  function listVoices() {
    if (!speaks.input.checked) return fill(choices);
    const names = voices().map(({ name }) => name);
    const menu = select(
      names.map((name) => [name, name]),
      (name) => {
        localStorage.setItem(VOICE_KEY, name);
        say(forAudience('bingo.eyes_down'));
      },
    );
    menu.selectedIndex = Math.max(0, names.indexOf(localStorage.getItem(VOICE_KEY) ?? ''));
    fill(choices, names.length ? field(t('bingo.voice'), menu) : hint(t('bingo.no_voice')));
  }
  speechSynthesis.addEventListener('voiceschanged', listVoices);
  listVoices();

  let heard = game.state.view.called.length;
  watch(
    () => game.state,
    (/** @type {GameState<BingoView>} */ { view }) => {
      if (view.called.length > heard && speaks.input.checked) say(spoken(view));
      heard = view.called.length;
    },
  );
  return [speaks.element, choices];
}
