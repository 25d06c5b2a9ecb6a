// The card for the theme, and the host's own colours, logo, background picture and font.

import { artUrl } from '../../overlays/shared/art.js';
import { fill, h } from '../../overlays/shared/dom.js';
import { applyLook } from '../../overlays/shared/look.js';
import { t } from '../../overlays/shared/texts.js';
import { send } from '../shared/api.js';
import {
  acceptDrop,
  button,
  card,
  choice,
  chooseFile,
  field,
  hint,
  newId,
  setValue,
} from '../shared/controls.js';
import { live, watch } from '../shared/live.js';

/** @import { Try } from './look.js' */

const THEMES = ['neon', 'velvet', 'bright', 'broadcast'];
/** Suggestions only: any font on the computer can be typed. These come with Windows. */
const USUAL_FONTS = [
  'Arial Black',
  'Bahnschrift',
  'Comic Sans MS',
  'Georgia',
  'Impact',
  'Segoe UI',
  'Trebuchet MS',
];

/** @param {Partial<Look>} changes */
const save = (changes) => send('/api/settings', changes);

function themeChoice() {
  const swatch = (/** @type {string} */ theme) =>
    h('span', { class: 'swatch', 'data-swatch': theme }, h('i'), h('i'), h('i'));
  const themes = choice(
    t('look.theme'),
    THEMES.map((theme) => [theme, [swatch(theme), t(`look.theme_${theme}`)]]),
    (theme) => save({ theme: /** @type {Theme} */ (theme) }),
    'themes',
  );
  watch(() => live.settings.theme, themes.set);
  return themes.element;
}

/** The changes that set one colour. Any of them gives the look a palette. @param {string} name @param {string | null} colour */
function withColour(name, colour) {
  const palette = live.settings.palette ?? { base: null, highlight: null };
  return name === 'accent' ? { accent: colour, palette } : { palette: { ...palette, [name]: colour } };
}

/** @param {'accent' | 'base' | 'highlight'} name @param {string} variable What shows while none is chosen. @param {Try} tryOut */
function colourField(name, variable, tryOut) {
  const input = h('input', { type: 'color', name });
  input.oninput = () => tryOut(withColour(name, input.value));
  input.onchange = () => save(withColour(name, input.value));
  const reset = button(t('look.built_in'), () => save(withColour(name, null)), {
    class: 'button quiet',
    'aria-label': t('look.built_in_for', { sound: t(`look.${name}`) }),
  });
  watch(
    () => live.settings,
    async (look) => {
      const chosen = name === 'accent' ? look.accent : look.palette?.[name];
      reset.hidden = !chosen;
      await applyLook(look);
      const shown = getComputedStyle(document.documentElement).getPropertyValue(variable).trim();
      // A colour input takes six digits only.
      input.value = chosen ?? shown.replace(/^#(.)(.)(.)$/, '#$1$1$2$2$3$3');
    },
  );
  return h('div', 'colour', field(t(`look.${name}`), input), reset);
}

/** A file that can be chosen, dropped or taken away.
 * @param {{ label: string, accept: string, upload: (file: File) => unknown, remove: () => unknown }} parts */
function fileRow({ label, accept, upload, remove }) {
  const shown = h('span', 'own-file-shown');
  const clear = button(t('look.remove'), remove, { 'aria-label': t('look.remove_for', { what: label }) });
  const choose = button(t('look.choose'), () => chooseFile(accept, upload), {
    'aria-label': t('look.choose_for', { sound: label }),
  });
  const element = h('div', 'own-file', h('span', {}, label), shown, clear, choose);
  acceptDrop(element, upload);
  return {
    element,
    /** @param {Child} content */
    show(content) {
      fill(shown, content);
      clear.hidden = !content;
    },
  };
}

/** @param {'logo' | 'background'} name */
function pictureRow(name) {
  const row = fileRow({
    label: t(`look.${name}`),
    accept: '.png,.jpg,.jpeg,.gif,.webp',
    async upload(file) {
      const answer = await send(`/api/pictures?name=${encodeURIComponent(file.name)}`, file);
      if (answer) await save({ [name]: answer.picture });
    },
    remove: () => save({ [name]: null }),
  });
  row.element.dataset.file = name;
  watch(
    () => live.settings[name],
    (picture) => row.show(picture && h('img', { src: artUrl({ picture }), alt: '' })),
  );
  return row.element;
}

function fontFields() {
  const suggestions = h(
    'datalist',
    { id: newId() },
    USUAL_FONTS.map((value) => h('option', { value })),
  );
  const name = h('input', {
    name: 'font',
    list: suggestions.id,
    placeholder: t('look.accent_reset'),
    autocomplete: 'off',
  });
  name.onchange = () => save({ font: name.value.trim() || null, font_file: null });
  const row = fileRow({
    label: t('look.font_file'),
    accept: '.ttf,.otf,.woff,.woff2',
    async upload(file) {
      const answer = await send(`/api/fonts?name=${encodeURIComponent(file.name)}`, file);
      if (answer) await save({ font: null, font_file: answer.font_file });
    },
    remove: () => save({ font_file: null }),
  });
  row.element.dataset.file = 'font';
  watch(
    () => live.settings,
    ({ font, font_file: file }) => {
      setValue(name, font);
      row.show(file?.replace(/-\w+\.\w+$/, ''));
    },
  );
  return [field(t('look.font'), name, t('look.font_help')), suggestions, row.element];
}

/** @param {Try} tryOut */
export function brandCard(tryOut) {
  const colours = [
    colourField('accent', '--gd-accent', tryOut),
    colourField('base', '--gd-surface', tryOut),
    colourField('highlight', '--gd-highlight', tryOut),
  ];
  return card(
    t('look.style'),
    themeChoice(),
    h('div', 'colours', colours),
    hint(t('look.colours_help')),
    pictureRow('logo'),
    pictureRow('background'),
    fontFields(),
  );
}
