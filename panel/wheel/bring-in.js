// Brings slices in from a pasted list or a file, for a new wheel or for the one being edited.

import { h } from '../../overlays/shared/dom.js';
import { language, t } from '../../overlays/shared/texts.js';
import { attempt, post, send } from '../shared/api.js';
import { acceptDrop, button, chooseFile, field, hint, row, select } from '../shared/controls.js';
import { ask } from '../shared/dialog.js';
import { toast } from '../shared/toast.js';
import { loadPreset } from '../shell/round.js';
import { named, savedWheels, slicesOfLines } from './paste.js';

/** @import { ReadSlice, ReadWheel } from './paste.js' */

export const SLICES_MAX = 200;
const FILE_TYPES = '.wheel,.json,.txt,.csv,.tsv,.xlsx,.ods';
const FILE_MIB_MAX = 64;

/** Stores a slice's own picture in the presets folder. One that can't be stored is left out. @param {ReadSlice} slice */
async function withPicture({ image, ...slice }) {
  const [, format, data] = String(image).match(/^data:image\/(png|jpeg|gif|webp);base64,(.+)$/) ?? [];
  if (!data) return slice;
  const bytes = new Blob([Uint8Array.from(atob(data), (character) => character.charCodeAt(0))]);
  const stored = await send(`/api/pictures?name=${encodeURIComponent(`${slice.name}.${format}`)}`, bytes);
  return { ...slice, picture: stored?.picture };
}

/** @param {ReadWheel[]} wheels @returns {Promise<ReadWheel | undefined>} */
async function chooseWheel(wheels) {
  if (wheels.length === 1) return wheels[0];
  const menu = select(
    wheels.map(({ title, slices }, index) => [
      String(index),
      `${title ?? index + 1} · ${t('wheel.slices', { count: slices.length })}`,
    ]),
    () => {},
  );
  const fields = field(t('wheel.which'), menu);
  return ask({
    title: t('wheel.several'),
    fields,
    action: t('wheel.take'),
    submit: () => wheels[menu.selectedIndex],
  });
}

/** @param {File} file @returns {Promise<ReadWheel | undefined>} */
async function readFile(file) {
  if (file.size > FILE_MIB_MAX << 20)
    return void toast(t('import.file_too_large', { max: FILE_MIB_MAX }), 'error');
  const saved = savedWheels(await file.text().catch(() => ''));
  if (saved.length > 0) {
    const wheel = await chooseWheel(saved);
    if (!wheel || wheel.slices.length > SLICES_MAX) return wheel;
    const slices = [];
    for (const slice of wheel.slices) slices.push(await withPicture(slice));
    return { ...wheel, slices };
  }
  const query = new URLSearchParams({ name: file.name, repeats: 'tickets', first: String(SLICES_MAX + 1) });
  /** @type {ListPreview | undefined} */
  const list = await attempt(() => post(`/api/picker/preview?${query}`, file));
  if (list?.refusal) return void toast(list.refusal.message, 'error');
  return list && { slices: list.entrants.map(({ name, weight }) => ({ ...named(name), weight })) };
}

/** Refuses a list that no wheel could hold. @param {ReadWheel | undefined} wheel */
function held(wheel) {
  if (!wheel || wheel.slices.length <= SLICES_MAX) return wheel;
  return void toast(t('wheel.too_many', { max: SLICES_MAX }), 'error');
}

/** @param {File} file */
export const wheelOfFile = async (file) => held(await readFile(file));

/**
 * Asks for a list or a file. It stays open until `take` gives a value.
 * @param {{ title: string, action: string, before?: Child, take: (wheel: ReadWheel) => unknown }} question
 */
export function askForSlices({ title, action, before, take }) {
  const text = h('textarea', { rows: 10, dir: 'auto', placeholder: t('wheel.paste_example') });
  /** @type {ReadWheel | undefined} */
  let fromFile;

  /** @param {File} file */
  async function useFile(file) {
    fromFile = await wheelOfFile(file);
    if (fromFile) text.form?.requestSubmit();
  }

  function submit() {
    const wheel = held(fromFile ?? { slices: slicesOfLines(text.value) });
    fromFile = undefined;
    return wheel && take(wheel);
  }

  const choose = button(t('import.choose'), () => chooseFile(FILE_TYPES, useFile));
  const fields = h(
    'div',
    'stack wheel-paste',
    before,
    field(t('wheel.paste'), text),
    row(choose),
    hint(t('wheel.drop')),
  );
  acceptDrop(fields, useFile);
  return ask({ title, fields, action, submit });
}

/** Saves a new wheel and shows it. @param {import('../shell/game.js').Game} game @param {ReadWheel} wheel @param {object} [keys] */
export async function createWheel(game, wheel, keys = {}) {
  const values = {
    game: game.name,
    language: language(),
    ...wheel,
    title: wheel.title ?? t('wheel.untitled'),
    ...keys,
  };
  const created = await send('/api/presets/create', { values });
  if (created) await loadPreset(game, created.id);
  return created;
}

/** @param {import('../shell/game.js').Game} game */
export function askForWheel(game) {
  const title = h('input', {
    autocomplete: 'off',
    maxlength: 60,
    placeholder: t('wheel.untitled'),
    autofocus: true,
  });
  const kind = select(
    [
      ['prize', t('wheel.kind_prize')],
      ['task', t('wheel.kind_task')],
    ],
    () => {},
  );
  return askForSlices({
    title: t('wheel.new'),
    action: t('wheel.create'),
    before: row(field(t('panel.preset_title'), title), field(t('wheel.kind'), kind)),
    take: (wheel) =>
      createWheel(game, { ...wheel, title: title.value.trim() || wheel.title }, { kind: kind.value }),
  });
}
