// The section for the overlays' theme, place and sound, with a preview that follows a control as it is dragged.

import { h } from '../../overlays/shared/dom.js';
import { applyLook } from '../../overlays/shared/look.js';
import { createStage } from '../../overlays/shared/stage.js';
import { t } from '../../overlays/shared/texts.js';
import { attempt, get, send } from '../shared/api.js';
import { copy } from '../shared/clipboard.js';
import { button, card, choice, field, hint, row, select, toggle } from '../shared/controls.js';
import { live, watch } from '../shared/live.js';
import { letterKeys } from '../shell/keys.js';
import { ownSounds } from './own-sounds.js';

const THEMES = ['neon', 'velvet', 'bright'];
const POSITIONS = [
  'top-left',
  'top',
  'top-right',
  'left',
  'center',
  'right',
  'bottom-left',
  'bottom',
  'bottom-right',
];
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
function styleCard(tryOut) {
  const swatch = (/** @type {string} */ theme) =>
    h('span', { class: 'swatch', 'data-swatch': theme }, h('i'), h('i'), h('i'));
  const themes = choice(
    t('look.theme'),
    THEMES.map((theme) => [theme, [swatch(theme), t(`look.theme_${theme}`)]]),
    (theme) => save({ theme }),
    'themes',
  );
  const accent = h('input', { type: 'color', name: 'accent' });
  accent.oninput = () => tryOut({ accent: accent.value });
  accent.onchange = () => save({ accent: accent.value });
  const reset = button(t('look.accent_reset'), () => save({ accent: null }));
  watch(
    () => live.settings,
    async (look) => {
      themes.set(look.theme);
      reset.hidden = !look.accent;
      await applyLook(look);
      accent.value =
        look.accent ?? getComputedStyle(document.documentElement).getPropertyValue('--gd-accent').trim();
    },
  );
  return card(t('look.style'), themes.element, h('div', 'row ends', field(t('look.accent'), accent), reset));
}

/** @param {Try} tryOut */
function placingCard(tryOut) {
  const names = (/** @type {string} */ position) => h('span', 'unseen', t(`look.position_${position}`));
  const positions = choice(
    t('look.position'),
    POSITIONS.map((position) => [position, names(position)]),
    (position) => save({ position }),
    'positions',
  );
  const odds = toggle(t('look.stage_odds'), (on) => save({ stage_odds: on }));
  const wording = (/** @type {number} */ count) =>
    count ? t('look.idle_after', { count }) : t('look.idle_never');
  const idle = select([], (seconds) => save({ stage_idle_seconds: Number(seconds) }));
  watch(
    () => live.settings,
    (look) => {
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
    slider('size', t('look.size'), 30, tryOut),
    positions.element,
    odds.element,
    field(t('look.stage_idle'), idle),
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
      h('div', 'stack', styleCard(draw), placingCard(draw), sound, ownCssCard(), keysCard()),
    );
  },
};
