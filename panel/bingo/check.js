// Checks a claim: the card marked, whether it wins, and the buttons that show it and award the stage.

import { rich } from '../../overlays/shared/art.js';
import { h } from '../../overlays/shared/dom.js';
import { withPlatform } from '../../overlays/shared/platforms.js';
import { t } from '../../overlays/shared/texts.js';
import * as texts from '../../overlays/shared/texts.js';
import { cardGrid, isLate, verdict } from '../../overlays/bingo/pieces.js';
import { get } from '../shared/api.js';
import { button, card, field, hint, notice, row, singlePress } from '../shared/controls.js';
import { keepList } from '../shared/list.js';
import { watch } from '../shared/live.js';

const MATCHES_MAX = 12;

/** @param {import('../shell/game.js').Game} game */
export function checkCard(game) {
  const input = h('input', { name: 'card', autocomplete: 'off' });
  const holder = h('input', { name: 'holder', autocomplete: 'off' });
  const holderField = field(t('bingo.holder'), holder);
  const result = keepList(h('div', { role: 'status' }), { draw: answer });
  const spot = button('', () =>
    game.send('spot', { card: isOnAir() || !checked ? null : Number(checked.id) }),
  );
  const award = button(
    '',
    singlePress(() => game.send('award', { card: Number(checked?.id), name: holder.value })),
    'primary',
  );
  /** @type {BingoMarkedCard | undefined} */
  let checked;
  let lookups = 0;
  const isOnAir = () => game.state.view.spot?.id === checked?.id;

  function showActions() {
    const view = /** @type {BingoView} */ (game.state.view);
    const { win } = view.stages[view.stage];
    const isTooLate =
      win &&
      (win.drawn_from ||
        win.call < (checked?.call ?? 0) ||
        win.winners.some((winner) => winner.card === checked?.id));
    award.hidden = !checked?.wins || Boolean(isTooLate);
    award.textContent = win ? t('bingo.award_share') : t('bingo.award');
    holderField.hidden = award.hidden || Boolean(checked?.name);
    spot.hidden = !checked && !view.spot;
    spot.textContent = isOnAir() || !checked ? t('bingo.spot_off') : t('bingo.spot_on');
    spot.disabled = award.disabled = view.status === 'showing';
  }

  /** @param {{ cards: BingoCard[] }} found */
  function matches({ cards }) {
    /** @param {string} id */
    function choose(id) {
      input.value = id;
      retype();
    }
    return cards.length
      ? row(
          cards.map(({ id, name, platform }) =>
            button(rich(withPlatform(`${id} · ${name}`, platform)), () => choose(id)),
          ),
        )
      : hint(t('bingo.no_holder'));
  }

  /** @param {BingoMarkedCard} marked */
  function sheet(marked) {
    const view = /** @type {BingoView} */ (game.state.view);
    const words = [marked.name && withPlatform(marked.name, marked.platform), verdict(marked, view, texts)]
      .filter(Boolean)
      .join(' · ');
    return [
      h('div', 'bingo-checked', cardGrid(marked)),
      h('p', marked.wins && !isLate(marked, view) ? 'bingo-good' : '', rich(words)),
    ];
  }

  /** @param {any} found A fault, the holders that match, or one card. */
  function answer(found) {
    return h(
      'div',
      'stack',
      found.fault && notice('advice', found.fault),
      found.cards && matches(found),
      found.rows && sheet(found),
    );
  }

  async function lookUp() {
    const text = input.value.trim().replace(/^[#№]\s*/, '');
    const lookup = ++lookups;
    const path = /^\d+$/.test(text) ? `/${text}` : `?limit=${MATCHES_MAX}&name=${encodeURIComponent(text)}`;
    const found = text && (await get(`/api/bingo/cards${path}`).catch((error) => ({ fault: error.message })));
    if (lookup !== lookups) return;
    checked = found.rows && found;
    result.show([found]);
    showActions();
  }

  /** Until the answer comes, no button may act on the card that was there before. */
  function retype() {
    checked = undefined;
    holder.value = '';
    showActions();
    lookUp();
  }

  input.oninput = retype;
  function whatMarksACard() {
    const { round, code, cards, called, stage, shapes } = game.state.view;
    return [round, code, cards, called.length, stage, shapes];
  }
  watch(whatMarksACard, lookUp);
  watch(() => game.state.view, showActions);
  return card(
    t('bingo.check'),
    field(t('bingo.check_label'), input),
    result.element,
    holderField,
    row(spot, award),
  );
}
