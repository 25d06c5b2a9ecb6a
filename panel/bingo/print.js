// Prints cards. The sheets are laid out in the panel's own page, where only the printer sees them.

import { fill, h } from '../../overlays/shared/dom.js';
import { t as forAudience } from '../../overlays/shared/audience.js';
import { language, t } from '../../overlays/shared/texts.js';
import { cardGrid } from '../../overlays/bingo/pieces.js';
import { attempt, get } from '../shared/api.js';
import { field, hint, row, select } from '../shared/controls.js';
import { openDialog } from '../shared/dialog.js';

/** The server's longest list, and a whole number of pages of either kind. */
const PRINTED_MAX = 1200;

/** @param {BingoCard[]} cards @param {{ title: string, code: string, balls: number }} game */
function sheets(cards, { title, code, balls }) {
  const perSheet = balls === 75 ? 4 : 6;
  const slip = (/** @type {BingoCard} */ card) => {
    const head = h(
      'header',
      {},
      h('b', {}, forAudience('bingo.number_short', { number: card.id })),
      h('bdi', {}, card.name ?? title),
      h('span', {}, forAudience('bingo.code_is', { code })),
    );
    return h('div', 'bingo-slip', head, cardGrid(card));
  };
  return Array.from({ length: Math.ceil(cards.length / perSheet) }, (_, sheet) =>
    h(
      'div',
      { class: 'bingo-sheet', 'data-balls': balls },
      cards.slice(sheet * perSheet, (sheet + 1) * perSheet).map(slip),
    ),
  );
}

/** @param {import('../shell/game.js').Game} game */
export async function openPrinting(game) {
  const { cards: count } = /** @type {BingoView} */ (game.state.view);
  const numberInput = (/** @type {number} */ value) =>
    h('input', { type: 'number', min: 1, max: count, value, required: true });
  const [first, last] = [numberInput(1), numberInput(Math.min(count, PRINTED_MAX))];
  first.oninput = () =>
    Object.assign(last, { min: first.value, max: Math.min(count, first.valueAsNumber + PRINTED_MAX - 1) });
  last.max = last.value;
  const paper = select(
    [
      ['A4', 'A4'],
      ['letter', 'Letter'],
    ],
    () => {},
  );
  paper.value = language() === 'en' && /-(US|CA)$/.test(navigator.language) ? 'letter' : 'A4';
  const stack = document.body.appendChild(h('div', 'bingo-print'));

  async function layOutAndPrint() {
    const [offset, limit] = [first.valueAsNumber - 1, last.valueAsNumber - first.valueAsNumber + 1];
    const { cards, code } = await get(`/api/bingo/cards?offset=${offset}&limit=${limit}`);
    stack.dataset.paper = paper.value;
    fill(
      stack,
      h('style', {}, `@page { size: ${paper.value}; margin: 12mm; }`),
      sheets(cards, { ...game.state.view, code }),
    );
    // Paper outlasts a game, so a new one must not make it worthless by default.
    await Promise.all([game.send('carry', { keep: 'cards' }), document.fonts.ready]);
    print();
  }

  const onsubmit = (/** @type {Event} */ event) => (event.preventDefault(), attempt(layOutAndPrint));
  const range = row(
    field(t('bingo.print_first'), first),
    field(t('bingo.print_last'), last),
    field(t('bingo.paper'), paper),
  );
  const go = h(
    'div',
    'dialog-actions',
    h('button', { class: 'button primary', autofocus: true }, t('bingo.print')),
  );
  await openDialog({
    title: t('bingo.print'),
    body: h(
      'form',
      { class: 'stack', onsubmit },
      range,
      hint(t('bingo.print_help', { count: PRINTED_MAX })),
      go,
    ),
  }).closed;
  stack.remove();
}
