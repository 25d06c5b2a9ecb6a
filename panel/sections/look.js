// The section for the overlays' style, place, words and sound, with a preview that follows a control as it is dragged.

import { h } from '../../overlays/shared/dom.js';
import { applyLook } from '../../overlays/shared/look.js';
import { POSITIONS } from '../../overlays/shared/positions.js';
import { createStage } from '../../overlays/shared/stage.js';
import { t } from '../../overlays/shared/texts.js';
import { attempt, get, send } from '../shared/api.js';
import { copy } from '../shared/clipboard.js';
import { button, card, choice, field, hint, row, select, toggle } from '../shared/controls.js';
import { live, watch } from '../shared/live.js';
import { showBoardButton } from '../shared/sources.js';
import { letterKeys } from '../shell/keys.js';
import { brandCard } from './brand.js';
import { ownSounds } from './own-sounds.js';
import { savedLooksCard } from './saved-looks.js';
import { wordsCard } from './words.js';

const MODES = ['auto', 'always'];
const IDLE_SECONDS = [0, 5, 10, 30, 60, 120];

/** @typedef {(trial: Partial<Look>) => void} Try Shows a value in the preview alone. */

/** @param {Partial<Look>} changes */
const save = (changes) => send('/api/settings', changes);

/** @param {import('../shell/game.js').Game} game */
function createPreview(game) {
  const box = h('div');
  const stage = createStage(box);
  /** @type {Try} */
  function draw(trial) {
    const { view, settings } = game.state;
    const look = { ...settings, ...trial };
    const { size, position, stage_odds: withOdds } = look;
    stage.show({
      game: game.name,
      view,
      look,
      parts: withOdds ? ['board', 'odds'] : ['board'],
      size: size / 100,
      position,
      prepare: () => applyLook(look),
    });
  }
  watch(
    () => game.state,
    () => draw({}),
  );
  return { element: h('div', { class: 'preview', role: 'img', 'aria-label': t('look.preview') }, box), draw };
}

/** @param {'size' | 'volume'} name @param {string} label @param {number} min @param {Try} tryOut */
function slider(name, label, min, tryOut) {
  const input = h('input', { type: 'range', name, min, max: 100, step: 5 });
  const element = field(label, input);
  const showValue = () => element.querySelector('label')?.replaceChildren(`${label}: ${input.value}%`);
  input.oninput = () => {
    showValue();
    tryOut({ [name]: input.valueAsNumber });
  };
  input.onchange = () => save({ [name]: input.valueAsNumber });
  watch(
    () => live.settings[name],
    (value) => {
      input.valueAsNumber = value;
      showValue();
    },
  );
  return element;
}

/** @param {Try} tryOut */
function placingCard(tryOut) {
  const names = (/** @type {string} */ position) => h('span', 'unseen', t(`look.position_${position}`));
  const positions = choice(
    t('look.position'),
    POSITIONS.map((position) => [position, names(position)]),
    (position) => save({ position: /** @type {StagePosition} */ (position) }),
    'positions',
  );
  const modes = choice(
    t('look.stage_mode'),
    MODES.map((mode) => [mode, t(`look.mode_${mode}`)]),
    (mode) => send('/api/settings', { stage_mode: mode }),
  );
  const modeHelp = hint();
  const showBoard = row(showBoardButton());
  const odds = toggle(t('look.stage_odds'), (on) => save({ stage_odds: on }));
  const wording = (/** @type {number} */ count) =>
    count ? t('look.idle_after', { count }) : t('look.idle_never');
  const idle = select([], (seconds) => save({ stage_idle_seconds: Number(seconds) }));
  const idleField = field(t('look.stage_idle'), idle);
  watch(
    () => live.settings,
    (look) => {
      modes.set(look.stage_mode);
      modeHelp.textContent = t(`look.mode_${look.stage_mode}_help`);
      idleField.hidden = look.stage_mode === 'auto';
      showBoard.hidden = look.stage_mode !== 'auto';
      positions.set(look.position);
      odds.set(look.stage_odds);
      // The API can set a time that the list lacks.
      const times = [...new Set([...IDLE_SECONDS, look.stage_idle_seconds])];
      idle.replaceChildren(
        ...times.map((value) =>
          h('option', { value, selected: value === look.stage_idle_seconds }, wording(value)),
        ),
      );
    },
  );
  return card(
    t('look.placing'),
    modes.element,
    modeHelp,
    slider('size', t('look.size'), 30, tryOut),
    positions.element,
    odds.element,
    idleField,
    showBoard,
  );
}

function ownCssCard() {
  const inUse = h('span', { class: 'pill', 'data-tone': 'good' }, t('look.own_css_on'));
  watch(
    () => live.settings,
    ({ files }) => (inUse.hidden = !files['theme.css']),
  );
  const copyPath = () => attempt(async () => copy((await get('/api/look')).theme_file));
  return card(
    t('look.own_css'),
    hint(t('look.own_css_help')),
    row(button(t('look.copy_path'), copyPath), inUse),
  );
}

function keysCard() {
  const letters = toggle(t('look.letter_keys'), (on) => (letterKeys.on = on));
  letters.set(letterKeys.on);
  return card(t('look.keys'), letters.element);
}

/** @type {Section} */
export const look = {
  id: 'look',
  title: () => t('look.section'),
  perGame: true,
  mount(game) {
    const { element, draw } = createPreview(game);
    const sound = card(
      t('look.sound'),
      slider('volume', t('look.volume'), 0, draw),
      hint(t('look.sound_help')),
      ownSounds(),
    );
    return h(
      'div',
      'look',
      element,
      h(
        'div',
        'stack',
        brandCard(draw),
        savedLooksCard(),
        placingCard(draw),
        wordsCard(),
        sound,
        ownCssCard(),
        keysCard(),
      ),
    );
  },
};
