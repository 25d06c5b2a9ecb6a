// The card for the round's results: redraws, private notes, copying, and moving on to the next round.

import { rich } from '../../overlays/shared/art.js';
import { h } from '../../overlays/shared/dom.js';
import { number, percent, t } from '../../overlays/shared/texts.js';
import { attempt, get, send } from '../shared/api.js';
import { copy, copyForChat } from '../shared/clipboard.js';
import { button, card, field, hint, row, toggle } from '../shared/controls.js';
import { ask, confirm, openDialog } from '../shared/dialog.js';
import { watch } from '../shared/live.js';
import { createPager } from '../shared/pager.js';
import { toast } from '../shared/toast.js';
import { chatLine, resultLines } from './chat-text.js';
import { hasWinners } from './modes.js';
import { copyNote } from './prizes.js';

/** @import { Game } from '../shell/game.js' */

const PAGE = 5;
/** More than a chat message can hold. */
const CHAT_PLACES = 250;
const COPY_PAGE = 100_000;

/** @param {number} offset @param {number} limit @returns {Promise<{ total: number, rows: PickerPlace[] }>} */
async function readPlaces(offset, limit) {
  const { total, places } = await get(`/api/picker/places?offset=${offset}&limit=${limit}`);
  return { total, rows: places };
}

/** @param {Game} game @param {PickerPlace} place */
async function redraw(game, { place, name }) {
  const reason = h('input', { value: t('picker.reason_default'), required: true, autofocus: true });
  await ask({
    title: t('picker.redraw_title', { name: name ?? '' }),
    fields: field(t('picker.reason'), reason),
    action: t('picker.redraw'),
    submit: () => game.send('redraw', { place, reason: reason.value }),
  });
}

/** @param {string} name */
async function sendToRing(name) {
  if (await send('/api/ring/draw', { for: name })) toast(t('picker.sent_to_ring', { name }));
}

/** @param {Game} game @param {PickerPlace} place */
function placeRow(game, place) {
  const { view, desk } = /** @type {PickerState} */ (game.state);
  const { name, prize, replaced } = place;
  const heading = h('b', {}, name === null ? '…' : rich(name));
  if (!hasWinners(view.mode)) return [h('div', 'pager-text', heading), hint(rich(place.what))];

  const about = [
    prize && [rich(prize), ' · '],
    place.percent !== null && t('picker.at_chance', { percent: percent(place.percent, true) }),
  ];
  const earlier = replaced.map((old) => hint(h('s', {}, rich(old.name)), ' — ', rich(old.reason)));
  const note = desk?.prizes[place.place - 1]?.note;
  const actions = name !== null && [
    note && copyNote(note),
    button(t('picker.to_ring'), () => sendToRing(name)),
    button(t('picker.redraw'), () => redraw(game, place)),
  ];
  return [
    h('span', 'picker-place', number(place.place)),
    h('div', 'pager-text', heading, hint(about), earlier),
    h('div', 'row pager-actions', actions),
  ];
}

/** @param {Game} game */
async function drawAgain(game) {
  const question = {
    title: t('picker.again_title'),
    text: t('picker.clears_results'),
    action: t('picker.again'),
  };
  if (game.state.view.draws === 0 || (await confirm(question))) await game.send('restart');
}

/** @param {Game} game */
function newGiveaway(game) {
  const count = game.state.view.entrants;
  const keepOut = toggle(t('picker.set_keep_out_tonight'), () => {});
  keepOut.set(true);
  const start = async () =>
    (await game.send('clear', { keep_winners_out: keepOut.input.checked })) && dialog.close();
  const dialog = openDialog({
    title: t('picker.new_title'),
    body: [h('p', {}, t('picker.new_text')), keepOut.element],
    actions: [
      button(t('panel.cancel'), () => dialog.close(), { autofocus: true }),
      button(count ? t('picker.discard', { count }) : t('picker.new'), start, 'danger'),
    ],
  });
}

/** @param {PickerView} view */
async function copyAll({ mode, places }) {
  /** @type {PickerPlace[]} */
  let all = [];
  for (let offset = 0; offset < places; offset += COPY_PAGE)
    all = all.concat((await readPlaces(offset, COPY_PAGE)).rows);
  await copy(resultLines(mode, all).join('\n'));
}

/** @param {Game} game */
export function resultsCard(game) {
  const pager = createPager({
    size: PAGE,
    read: readPlaces,
    key: ({ place }) => place,
    draw: (place) => placeRow(game, place),
    empty: () => t('panel.log_empty'),
  });
  const forChat = async (/** @type {PickerView} */ { title, mode }) =>
    copyForChat(chatLine(title, mode, (await readPlaces(0, CHAT_PLACES)).rows));
  const copies = [
    button(t('panel.copy_for_chat'), () => attempt(() => forChat(game.state.view))),
    button(t('picker.copy_all'), () => attempt(() => copyAll(game.state.view))),
  ];
  const next = [
    button(t('picker.again'), () => drawAgain(game), 'danger'),
    button(t('picker.new'), () => newGiveaway(game), 'danger'),
  ];
  const copying = row(copies);
  const element = card(t('panel.results'), pager.element, copying, row(next));
  element.classList.add('picker-results');
  let placesBefore = 0;

  watch(
    () => game.state.view,
    (view) => {
      element.hidden = view.entrants === 0 && view.draws === 0 && view.status !== 'over';
      copying.hidden = view.places === 0;
      for (const control of [...copies, ...next]) control.disabled = view.status === 'showing';
    },
  );
  function whatChangesThePlaces() {
    const { view, desk } = game.state;
    return [view.round, view.mode, view.places, desk?.presses, desk?.prizes];
  }
  watch(whatChangesThePlaces, () => {
    const { view } = game.state;
    // New winners are what the host wants to see. A redraw stays on its own page.
    if (!hasWinners(view.mode) || view.places < placesBefore) pager.goTo(0);
    else if (view.places > placesBefore) pager.goTo(placesBefore);
    else pager.refresh();
    placesBefore = view.places;
    pager.redraw();
  });
  return element;
}
