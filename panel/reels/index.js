// The reels in the panel: who spins, the bet, Auto, the open bonus and the balances.

import { CHOICES } from '../../overlays/reels/boxes.js';
import { coins } from '../../overlays/reels/words.js';
import { rich } from '../../overlays/shared/art.js';
import { fill, h, loadStyle } from '../../overlays/shared/dom.js';
import { number, t } from '../../overlays/shared/texts.js';
import * as texts from '../../overlays/shared/texts.js';
import { fold, textFor } from '../audience/desk.js';
import { turnsCard } from '../audience/turns.js';
import { button, card, choice, field, hint, personInput, row, table } from '../shared/controls.js';
import { watch } from '../shared/live.js';
import { speedChoice } from '../shared/speed.js';
import { twinNotices } from '../shared/twins.js';
import { reelsEditor } from './editor.js';

/** @import { Game } from '../shell/game.js' */

const AUTO_SPINS = 10;
const AUTO_SPINS_MAX = 1000;

/** @param {Game} game @returns {ReelsView} */
const viewOf = (game) => game.state.view;

/** @param {Game} game @returns {GamePanel<ReelsView>} */
export function mount(game) {
  loadStyle('/assets/panel/reels/style.css');
  const person = personInput(t('reels.for_placeholder'), () => game.press());
  const spinner = () => ({ for: person.value.trim() || undefined });
  const bet = betFields(game);
  const auto = autoFields(game, spinner);
  const speed = speedChoice({ show: t('reels.speed_show'), fast: t('reels.speed_fast') });
  return {
    controls: [
      bonusCard(game),
      card(t('reels.next_spin'), field(t('reels.for'), person, t('reels.for_help')), bet, speed, auto),
      balancesCard(game, spinner),
      turnsCard(game, undefined, chatCommands()),
    ],
    action({ view }) {
      if (view.status === 'over') return null;
      if (view.step === 'stop') return { label: t('reels.stop_auto'), run: () => game.go() };
      if (view.step === 'pick') return { label: t('reels.open_middle'), run: () => game.go() };
      if (view.bonus) return { label: t('reels.free_spin'), run: () => game.go() };
      return {
        label: t('reels.spin_for', { cost: number(view.cost) }),
        run: () => game.go(spinner()),
      };
    },
    status: ({ view }) =>
      view.auto ? t('reels.auto_left', { count: view.auto.left }) : coins(view.coins, texts),
    editor: reelsEditor,
    summary,
  };
}

function chatCommands() {
  const pick = textFor('pick_keyword', t('audience.use_pick'));
  const balance = textFor('coins_keyword', t('audience.use_coins'));
  return fold(t('play.commands'), row(pick, balance));
}

/** @param {Game} game */
function bonusCard(game) {
  const words = hint();
  const buttons = CHOICES.map((number) =>
    button(t('reels.box', { number }), () => game.send('pick', { choice: number }), 'primary'),
  );
  const element = card(t('reels.pick_bonus'), words, row(buttons));
  watch(
    () => viewOf(game),
    ({ bonus, status }) => {
      element.hidden = bonus?.step !== 'pick';
      fill(words, rich(bonus?.for ? t('reels.pick_help_for', { name: bonus.for }) : t('reels.pick_help')));
      for (const box of buttons) box.disabled = status !== 'ready';
    },
  );
  return element;
}

/** @param {Game} game */
function betFields(game) {
  const levels = h('div');
  const lines = h('div', 'reels-switches');
  const count = h('summary');
  const shortcuts = row(
    button(t('reels.lines_all'), () => set({ lines: switches.length })),
    button(t('reels.lines_one'), () => set({ lines: 1 })),
  );
  const details = h('details', {}, count, h('div', 'stack', lines, shortcuts));
  const element = h('fieldset', 'stack reels-bet', levels, details);
  /** @type {HTMLInputElement[]} */
  let switches = [];
  /** @type {ReturnType<typeof choice> | undefined} */
  let bet;

  /** A press that is refused must not leave its control looking as if it had worked. @param {object} body */
  async function set(body) {
    if (!(await game.send('bet', body))) chosen.redraw();
  }
  const onchange = () =>
    set({ lines: switches.flatMap((input, index) => (input.checked ? [index + 1] : [])) });

  function offered() {
    const { bets, mode, lines } = viewOf(game);
    return { bets, mode, lineCount: lines.length };
  }
  watch(offered, ({ bets, mode, lineCount }) => {
    bet = choice(
      t(mode === 'lines' ? 'reels.line_bet' : 'reels.bet_level'),
      bets.map((level) => [String(level), `×${level}`]),
      (level) => set({ bet: Number(level) }),
    );
    fill(levels, bet.element);
    switches = Array.from({ length: lineCount }, () => h('input', { type: 'checkbox', onchange }));
    fill(
      lines,
      switches.map((input, index) => h('label', {}, input, index + 1)),
    );
  });
  const chosen = watch(
    () => viewOf(game),
    (view) => {
      bet?.set(String(view.bet));
      switches.forEach((input, index) => (input.checked = view.active.includes(index + 1)));
      count.textContent = t('reels.lines_on', { on: view.active.length, all: view.lines.length });
      details.hidden = view.mode !== 'lines';
      element.disabled = view.status === 'showing' || Boolean(view.bonus);
    },
  );
  return element;
}

/** @param {Game} game @param {() => object} spinner */
function autoFields(game, spinner) {
  const spins = h('input', { type: 'number', name: 'spins', min: 1, max: AUTO_SPINS_MAX, value: AUTO_SPINS });
  const start = button(t('reels.start_auto'), () =>
    game.send('auto', { spins: Math.max(0, Math.floor(Number(spins.value))), ...spinner() }),
  );
  const stop = button(t('reels.stop_auto'), () => game.send('stop'));
  watch(
    () => viewOf(game),
    ({ auto, bonus, status }) => {
      start.disabled = status !== 'ready' || Boolean(auto || bonus);
      stop.disabled = !auto;
    },
  );
  return h('div', 'stack', field(t('reels.auto_spins'), spins), row(start, stop));
}

/** @param {ReelsStanding[]} leaders */
const leaderTable = (leaders) =>
  table(
    [t('reels.spinner'), t('reels.balance')],
    leaders.map((one) => [rich(one.name), number(one.coins)]),
  );

/** @param {Game} game @param {() => object} spinner */
function balancesCard(game, spinner) {
  const list = h('div');
  const twins = twinNotices(game, (name) => t('reels.twin', { name }));
  const amount = h('input', { type: 'number', name: 'coins', min: 0 });
  const set = button(t('reels.set_balance'), () =>
    game.send('coins', { coins: amount.value ? Number(amount.value) : undefined, ...spinner() }),
  );
  const refill = h(
    'details',
    {},
    h('summary', {}, t('reels.refill')),
    h('div', 'stack', field(t('reels.new_balance'), amount, t('reels.refill_help')), row(set)),
  );
  watch(
    () => game.state,
    ({ view, preset }) => {
      amount.placeholder = String(preset?.coins ?? '');
      set.disabled = view.status !== 'ready';
    },
  );
  watch(
    () => [{ name: t('reels.host'), coins: viewOf(game).coins }, ...viewOf(game).leaders],
    (standings) => fill(list, leaderTable(standings)),
  );
  return card(t('reels.balances'), twins, list, refill, hint(t('reels.no_value')));
}

/** @param {GameState<ReelsView>} state @param {LogEntry[]} log @returns {Summary} */
function summary({ view }, log) {
  const totals = t('reels.totals', { staked: number(view.staked), won: number(view.won) });
  const leaders = view.leaders
    .slice(0, 3)
    .map((one, index) => `${index + 1}. ${one.name} (${number(one.coins)})`);
  const prizes = log
    .filter((entry) => entry.won)
    .map((entry) => [entry.who, entry.what].filter(Boolean).join(' — '));
  return {
    node: [h('p', {}, totals), view.leaders.length > 0 && leaderTable(view.leaders)],
    text: [`${view.title}: ${totals}`, leaders.join(', '), prizes.join(', ')].filter(Boolean).join('. '),
  };
}
