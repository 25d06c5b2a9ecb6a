// Starting a game, the auto-caller and the voice.

import { h } from '../../overlays/shared/dom.js';
import { t } from '../../overlays/shared/texts.js';
import { button, card, field, notice, row, select, setValue } from '../shared/controls.js';
import { openDialog } from '../shared/dialog.js';
import { watch } from '../shared/live.js';
import { speedChoice } from '../shared/speed.js';
import { voiceControls } from './voice.js';

/** @import { Game } from '../shell/game.js' */

/** What the next game starts with, as a menu that tells the server. @param {Game} game */
export function carryField(game) {
  /** @type {[string, string][]} */
  const options = [
    ['players', t('bingo.keep_players')],
    ['cards', t('bingo.keep_cards')],
    ['nothing', t('bingo.keep_nothing')],
  ];
  const menu = select(options, (keep) => game.send('carry', { keep }));
  const { stop } = watch(
    () => game.state.view.carry,
    (carry) => setValue(menu, carry),
  );
  return { element: field(t('bingo.keep'), menu), menu, stop };
}

/** What a new game does to the numbered cards, if there are any. @param {BingoView} view */
export function numberedCardsFate({ numbered, carry, called }) {
  if (numbered === 0) return '';
  const stay = carry === 'cards' || (carry === 'players' && called.length === 0);
  return stay ? t('bingo.numbered_stay') : t('bingo.numbered_go', { count: numbered });
}

/** Asks first if balls or cards would be lost. @param {Game} game */
export async function startGame(game) {
  const { status, called, cards } = /** @type {BingoView} */ (game.state.view);
  const isUnderWay = status !== 'over' && called.length > 0;
  if (isUnderWay || cards > 0) {
    const carry = carryField(game);
    const fate = h('p');
    const watching = watch(
      () => numberedCardsFate(game.state.view),
      (text) => (fate.textContent = text),
    );
    const body = [
      isUnderWay && h('p', {}, t('bingo.start_clears', { count: called.length })),
      cards > 0 && carry.element,
      fate,
    ];
    const go = button(t('bingo.start'), () => dialog.close(true), isUnderWay ? 'danger' : 'primary');
    const dialog = openDialog({
      title: t('bingo.start_ask'),
      body,
      actions: [button(t('panel.cancel'), () => dialog.close(), { autofocus: true }), go],
    });
    const isSure = await dialog.closed;
    carry.stop();
    watching.stop();
    // Sent again, so that a choice made a moment ago can't arrive after the start.
    if (!isSure || !(await game.send('carry', { keep: carry.menu.value }))) return;
  }
  await game.send('restart');
}

/** @param {Game} game */
export function callerCard(game) {
  const seconds = h('input', { type: 'number', name: 'seconds', min: 1, max: 600, required: true });
  seconds.onchange = () => seconds.reportValidity() && game.send('auto', { seconds: seconds.valueAsNumber });
  const auto = button('', () => game.send('auto', { running: !game.state.view.auto.running }));
  const start = button(t('bingo.start'), () => startGame(game));
  const waits = notice('info', t('bingo.rules_wait'));
  watch(
    () => game.state,
    (/** @type {GameState<BingoView>} */ { view }) => {
      const { running } = view.auto;
      setValue(seconds, view.auto.seconds);
      auto.textContent = running ? t('bingo.auto_pause') : t('bingo.auto_start');
      auto.classList.toggle('primary', running);
      auto.disabled = !running && view.status !== 'ready';
      start.disabled = view.status === 'showing';
      start.classList.toggle('primary', view.status === 'over');
      waits.hidden = !view.rules_wait;
    },
  );
  const pace = h('div', 'row bingo-form', field(t('bingo.auto_seconds'), seconds), auto);
  return card(t('bingo.caller'), waits, pace, speedChoice(), voiceControls(game), row(start));
}
