// What the next press draws: which prize, how many, and who is in for it. Present has the same choices.

import { h } from '../../overlays/shared/dom.js';
import { t } from '../../overlays/shared/texts.js';
import { attempt } from '../shared/api.js';
import { button, field, row, select, toggle } from '../shared/controls.js';
import { keepList } from '../shared/list.js';
import { watch } from '../shared/live.js';
import { isOver } from '../wins/controls.js';
import { lockPanel } from './beacon.js';
import { hasWinners, onlyIn, showForMode } from './modes.js';
import { openPrizes, ruleWords } from './prizes.js';
import { askReroll } from './reroll.js';
import { readWinners } from './winners.js';

/** @import { Game } from '../shell/game.js' */
/** @import { PickerFields } from './settings.js' */
/** @typedef {{ name: string, words: string, isGone: boolean }} Choice */

/** The latest winners, among whom Present can reroll. */
const REROLLS_OFFERED = 200;

/** Labels of one name are one choice. @param {PickerDesk} desk @returns {Choice[]} */
function choices({ prizes, prizes_left: left, next_prize: next }) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  prizes.forEach(({ name }, index) => counts.set(name, (counts.get(name) ?? 0) + left[index]));
  const listed = [...counts].map(([name, count]) => ({
    name,
    words: count ? t('picker.choice_left', { name, count }) : t('picker.choice_gone', { name }),
    isGone: count === 0,
  }));
  const none = {
    name: '',
    words: prizes.length ? t('picker.no_prize_left') : t('picker.no_prize'),
    isGone: false,
  };
  return next === null ? [none, ...listed] : listed;
}

/** @param {Game} game @param {PickerFields} settings */
function prizeChoice(game, settings) {
  const menu = select([], (prize) => settings.change('choose', { prize }));
  const options = keepList(menu, {
    draw: (/** @type {Choice} */ { name, words, isGone }) =>
      h('option', { value: name, disabled: isGone }, words),
  });
  const all = toggle(t('picker.all_at_once'), (on) => settings.change('choose', { all: on }));
  settings.follow((desk) => {
    options.show(choices(desk));
    menu.value = desk.next_prize === null ? '' : desk.prizes[desk.next_prize].name;
    all.set(desk.all_at_once);
  });
  watch(
    () => game.state,
    ({ view, desk }) => {
      const isFixed = view.status !== 'ready' || Boolean(view.lock);
      menu.disabled = isFixed || !desk?.prizes.length;
      all.input.disabled = isFixed || view.prize === null;
    },
  );
  return { menu, all };
}

/** @param {PickerView} view */
function whoIsIn({ in_drum: count, entrants, only }) {
  if (entrants === 0) return only.length ? t('picker.only_for', { rule: ruleWords(only) }) : '';
  const people = t('picker.in_for_next', { count, all: entrants });
  return only.length ? `${t('picker.only_for', { rule: ruleWords(only) })} ${people}` : people;
}

/** @param {Game} game @param {PickerFields} settings */
export function nextDrawCard(game, settings) {
  const { menu, all } = prizeChoice(game, settings);
  const count = settings.whole('count', 1);
  const auto = toggle(t('picker.set_auto'), () => game.settle());
  const who = h('p', 'hint picker-who');
  const edit = onlyIn(
    'winners elimination',
    button(t('picker.edit_prizes'), () => openPrizes(game)),
  );
  const fields = h(
    'div',
    'stack',
    onlyIn('winners elimination', field(t('picker.prize'), menu)),
    who,
    onlyIn('winners', h('div', 'row ends', count, all.element)),
    onlyIn('elimination', h('div', 'row ends', settings.whole('pause_seconds', 0), auto.element)),
    onlyIn('teams', row(settings.whole('teams', 2))),
    onlyIn('tasks', settings.tasks()),
  );
  const element = h(
    'section',
    'card stack picker-next',
    h('div', 'giveaway-head', h('h2', {}, t('picker.next_draw')), edit),
    fields,
    lockPanel(game),
  );
  watch(
    () => /** @type {PickerState} */ (game.state),
    ({ view, desk }) => {
      showForMode(element, view.mode);
      fields.hidden = Boolean(view.lock);
      who.textContent = whoIsIn(view);
      const next = desk?.next_prize ?? null;
      const left = desk && next !== null ? desk.prizes_left[next] : 0;
      const isLastUnit = left === 1 && view.next_count === 1 && view.stock.length > 0;
      all.element.toggleAttribute('data-idle', left <= 1 && !desk?.all_at_once);
      count.toggleAttribute('data-idle', isLastUnit);
      count.querySelector('input')?.toggleAttribute('disabled', Boolean(desk?.all_at_once && view.prize));
    },
  );
  return { element, isAuto: () => auto.input.checked };
}

/** For the foot of Present. The audience sees it, so it has no key and no login. @param {Game} game @param {PickerFields} settings */
export function presentControls(game, settings) {
  const { menu, all } = prizeChoice(game, settings);
  menu.setAttribute('aria-label', t('picker.prize'));
  async function rerollOne() {
    const standing = (await readWinners(game, 0, REROLLS_OFFERED)).rows.filter(({ state }) => !isOver(state));
    if (standing.length) askReroll(game, standing);
  }
  const reroll = button(t('picker.reroll'), () => attempt(rerollOne));
  const board = button(t('picker.show_all'), () =>
    game.send('all-winners', { on: !game.state.view.closing }),
  );
  const element = row(menu, all.element, reroll, board);
  watch(
    () => /** @type {PickerState} */ (game.state),
    ({ view, desk }) => {
      element.hidden = !hasWinners(view.mode);
      menu.hidden = !desk?.prizes.length;
      all.element.hidden = menu.hidden || view.mode !== 'winners';
      reroll.disabled = view.places === 0 || view.status === 'showing';
      board.disabled = reroll.disabled;
      board.textContent = view.closing ? t('picker.hide_all') : t('picker.show_all');
    },
  );
  return element;
}
