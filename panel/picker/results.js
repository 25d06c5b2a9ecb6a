// The card for the round's results: its winners, or the latest order, pairs, teams or tasks.

import { rich } from '../../overlays/shared/art.js';
import { h } from '../../overlays/shared/dom.js';
import { t } from '../../overlays/shared/texts.js';
import { attempt, get } from '../shared/api.js';
import { copy, copyForChat } from '../shared/clipboard.js';
import { button, hint } from '../shared/controls.js';
import { watch } from '../shared/live.js';
import { createPager } from '../shared/pager.js';
import { recapButton } from '../wins/controls.js';
import { chatLine, resultLines } from './chat-text.js';
import { hasWinners } from './modes.js';
import { winnersList } from './winners.js';

/** @import { Game } from '../shell/game.js' */

const PAGE = 50;
/** More than a chat message can hold. */
const CHAT_PLACES = 250;
const COPY_PAGE = 100_000;

/** @param {number} offset @param {number} limit @returns {Promise<{ total: number, rows: PickerPlace[] }>} */
async function readPlaces(offset, limit) {
  const { total, places } = await get(`/api/picker/places?offset=${offset}&limit=${limit}`);
  return { total, rows: places };
}

/** @param {Game} game */
export function copyButtons(game) {
  async function asLine() {
    const { title, mode } = game.state.view;
    await copyForChat(chatLine(title, mode, (await readPlaces(0, CHAT_PLACES)).rows));
  }
  async function asList() {
    const { mode, places } = game.state.view;
    /** @type {PickerPlace[]} */
    let all = [];
    for (let offset = 0; offset < places; offset += COPY_PAGE) {
      all = all.concat((await readPlaces(offset, COPY_PAGE)).rows);
    }
    await copy(resultLines(mode, all).join('\n'));
  }
  const buttons = [
    button(t('panel.copy_for_chat'), () => attempt(asLine)),
    button(t('picker.copy_all'), () => attempt(asList)),
  ];
  watch(
    () => game.state.view.places === 0,
    (isEmpty) => buttons.forEach((each) => (each.disabled = isEmpty)),
  );
  return buttons;
}

/** @param {Game} game */
function arrangementList(game) {
  const pager = createPager({
    size: PAGE,
    read: readPlaces,
    key: ({ place }) => place,
    draw: ({ name, what }) => [h('div', 'pager-text', h('b', {}, rich(name ?? '…'))), hint(rich(what))],
    empty: () => t('panel.log_empty'),
  });
  function arrangement() {
    const { view, desk } = game.state;
    return hasWinners(view.mode) ? null : [view.round, desk?.presses];
  }
  watch(arrangement, (isThere) => isThere && pager.goTo(0));
  return pager.element;
}

/** @param {Game} game */
export function resultsCard(game) {
  const heading = h('h2');
  const winners = winnersList(game);
  const arrangement = arrangementList(game);
  const recap = recapButton();
  const copies = h('div', 'row', copyButtons(game));
  watch(
    () => hasWinners(game.state.view.mode),
    (areWinners) => {
      heading.textContent = areWinners ? t('picker.mode_winners') : t('panel.results');
      winners.hidden = !areWinners;
      recap.hidden = !areWinners;
      arrangement.hidden = areWinners;
      copies.hidden = areWinners;
    },
  );
  const scrolling = h(
    'div',
    { class: 'giveaway-scroll', tabindex: 0, role: 'group', 'aria-label': t('panel.results') },
    winners,
    arrangement,
  );
  return h(
    'section',
    'card stack picker-results',
    h('div', 'giveaway-head', heading, recap, copies),
    scrolling,
  );
}
