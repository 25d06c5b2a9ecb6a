// The prize ring in the panel: who a draw is for, its speed, and the latest results.

import { art, rich } from '../../overlays/shared/art.js';
import { h } from '../../overlays/shared/dom.js';
import { number, t } from '../../overlays/shared/texts.js';
import { turnsCard } from '../audience/turns.js';
import { card, field, hint, personInput, table, toggle } from '../shared/controls.js';
import { keepList } from '../shared/list.js';
import { watch } from '../shared/live.js';
import { speedChoice } from '../shared/speed.js';
import { ringEditor } from './editor.js';

const MANY = 10;
const RECENT = 5;

/** @param {import('../shell/game.js').Game} game @returns {GamePanel<RingView>} */
export function mount(game) {
  const person = personInput(t('ring.for_placeholder'), () => game.press());
  const many = toggle(t('ring.many'), () => game.settle());

  async function draw() {
    const name = person.value;
    const answer = await game.go({
      count: many.input.checked ? MANY : 1,
      for: name.trim() || undefined,
    });
    // A name is for one draw, so that the next is not put down to the same person by mistake.
    if (answer && person.value === name) person.value = '';
  }

  return {
    controls: [
      card(t('ring.next_draw'), field(t('ring.for'), person), speedChoice(), many.element),
      latestCard(game),
      turnsCard(game),
    ],
    action: ({ view }) =>
      view.status === 'over'
        ? null
        : { label: many.input.checked ? t('ring.draw_many') : t('ring.draw'), run: draw },
    status: ({ view }) => t('ring.draws', { count: view.draws }),
    editor: (draft) => ringEditor(draft, game),
    summary,
  };
}

/** @param {RingLogged} result */
function resultLine(result) {
  const words = [result.for, result.name].filter(Boolean).join(' — ');
  return h('li', { 'data-won': result.kind === 'prize' }, rich(words));
}

/** @param {import('../shell/game.js').Game} game */
function latestCard(game) {
  const lines = h('ol', { class: 'log', reversed: true });
  const list = keepList(lines, { draw: resultLine });
  const nothing = hint(t('panel.log_empty'));
  watch(
    () => /** @type {RingView} */ (game.state.view),
    ({ log, draws }) => {
      nothing.hidden = log.length > 0;
      lines.hidden = log.length === 0;
      lines.start = draws;
      list.show(log.slice(-RECENT).reverse());
    },
  );
  return card(t('ring.latest'), nothing, lines);
}

/** @param {GameState<RingView>} state @param {LogEntry[]} log @returns {Summary} */
function summary({ view }, log) {
  const cells = view.cells.flatMap((cell) => cell ?? []);
  const retired = view.retired.map(({ name, drawn }) => [rich(name), number(drawn), '—']);
  const rows = cells.map((cell) => [
    [art(cell), ' ', rich(cell.name)],
    number(cell.drawn),
    cell.remaining ?? '∞',
  ]);
  const counts = [...cells, ...view.retired]
    .filter((cell) => cell.drawn > 0)
    .map((cell) => `${cell.name} ×${cell.drawn}`);
  const people = log.filter((entry) => entry.who && entry.won).map((entry) => `${entry.who} — ${entry.what}`);
  const total = `${view.title}: ${t('ring.draws', { count: view.draws })}`;
  return {
    node: table(
      [t('ring.column_cell'), t('ring.column_drawn'), t('ring.column_left')],
      [...rows, ...retired],
    ),
    text: [total, counts.join(', '), people.join(', ')].filter(Boolean).join('. '),
  };
}
