// Dealing cards to names, to the picker's entrants or by number, and getting them to the players.

import { h } from '../../overlays/shared/dom.js';
import { t } from '../../overlays/shared/texts.js';
import { button, card, field, hint, row } from '../shared/controls.js';
import { ask } from '../shared/dialog.js';
import { live, watch } from '../shared/live.js';
import { toast } from '../shared/toast.js';
import { carryField } from './caller.js';
import { openPrinting } from './print.js';
import { openSharing } from './share.js';

/** @import { Game } from '../shell/game.js' */

/** @param {{ dealt: number, waiting: number, already: number } | undefined} answer */
function report(answer) {
  if (!answer) return;
  const { dealt, waiting, already } = answer;
  const news = waiting ? t('bingo.waiting', { count: waiting }) : t('bingo.dealt', { count: dealt });
  toast(already ? `${news} ${t('bingo.already', { count: already })}` : news);
}

/** @param {string} title Of the dialog and of its button. @param {Child} fields @param {() => Promise<unknown>} submit @param {'danger'} [kind] */
const openForm = (title, fields, submit, kind) => ask({ title, fields, action: title, submit, kind });

/** @param {Game} game @param {number} each */
function askNames(game, each) {
  const names = h('textarea', { rows: 8, required: true, autofocus: true });
  openForm(t('bingo.deal_names'), field(t('bingo.names'), names), async () => {
    const answer = await game.send('players', { names: names.value.split('\n'), each });
    report(answer);
    return answer;
  });
}

/** @param {Game} game */
function askCount(game) {
  const count = h('input', {
    type: 'number',
    min: 1,
    max: 100_000,
    value: 24,
    required: true,
    autofocus: true,
  });
  openForm(
    t('bingo.deal_numbered'),
    field(t('bingo.how_many'), count, t('bingo.numbered_help')),
    async () => {
      const answer = await game.send('cards', { count: count.valueAsNumber, list: false });
      if (answer) toast(t('bingo.dealt_numbers', answer));
      return answer;
    },
  );
}

/** @param {Game} game */
function askRemove(game) {
  const who = h('input', { autocomplete: 'off', required: true, autofocus: true });
  function remove() {
    const text = who.value.trim();
    return game.send('remove', /^\d{1,6}$/.test(text) ? { card: Number(text) } : { name: text });
  }
  openForm(t('bingo.remove'), field(t('bingo.remove_label'), who, t('bingo.remove_help')), remove, 'danger');
}

/** @param {Game} game */
function askClear(game) {
  const code = h('input', { autocomplete: 'off', inputmode: 'numeric' });
  const fields = [
    h('p', {}, t('bingo.clear_text', { count: game.state.view.cards })),
    field(t('bingo.old_code'), code, t('bingo.old_code_help')),
  ];
  openForm(
    t('bingo.clear'),
    fields,
    () => game.send('clear', { code: code.value.trim() || undefined }),
    'danger',
  );
}

/** @param {Game} game */
export function dealingCard(game) {
  const each = h(
    'select',
    { name: 'each' },
    [1, 2, 3, 4, 5, 6].map((count) => h('option', {}, count)),
  );
  const state = h('p');
  const help = hint();
  const entrants = button('', async () => report(await game.send('entrants', { each: Number(each.value) })));
  const numbered = button(t('bingo.deal_numbered'), () => askCount(game));
  const print = button(t('bingo.print'), () => openPrinting(game));
  const remove = button(t('bingo.remove'), () => askRemove(game));
  const clear = button(t('bingo.clear'), () => askClear(game), 'danger');
  watch(
    () => game.state,
    (/** @type {GameState<BingoView>} */ { view }) => {
      const isDealing = view.status === 'ready' && view.called.length === 0;
      state.textContent = t('bingo.in_play', { count: view.cards, code: view.code });
      help.textContent = [
        view.players > 0 && t('bingo.players', { count: view.players }),
        view.waiting > 0 ? t('bingo.waiting', { count: view.waiting }) : !isDealing && t('bingo.late_help'),
      ]
        .filter(Boolean)
        .join(' ');
      help.hidden = !help.textContent;
      numbered.disabled = clear.disabled = !isDealing;
      remove.hidden = view.players + view.waiting === 0;
      print.disabled = view.cards === 0;
    },
  );
  watch(
    () => live.get('state', 'picker')?.view.entrants ?? 0,
    (count) => {
      entrants.textContent = t('bingo.deal_entrants', { count });
      entrants.disabled = count === 0;
    },
  );
  return card(
    t('bingo.cards'),
    state,
    help,
    field(t('bingo.each'), each),
    row(
      button(t('bingo.deal_names'), () => askNames(game, Number(each.value))),
      entrants,
      numbered,
    ),
    row(
      print,
      button(t('bingo.share'), () => openSharing(game)),
    ),
    carryField(game).element,
    row(remove, clear),
  );
}
