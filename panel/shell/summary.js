// The results card: the game's own totals, and the round's whole log. It follows the round while it is open.

import { rich } from '../../overlays/shared/art.js';
import { fill, h } from '../../overlays/shared/dom.js';
import { language, t } from '../../overlays/shared/texts.js';
import { attempt, get } from '../shared/api.js';
import { copyForChat } from '../shared/clipboard.js';
import { button, hint } from '../shared/controls.js';
import { openDialog } from '../shared/dialog.js';
import { keepList } from '../shared/list.js';
import { watch } from '../shared/live.js';
import { startOver } from './round.js';

/** @import { Game } from './game.js' */

const PAGE = 500;
/** The most lines that the server gives at once. */
const LINES_MAX = 10_000;
let isOpen = false;

/** @param {LogEntry} entry */
const wording = ({ who, what }) => [who, what].filter(Boolean).join(' — ');

/** @param {LogEntry} entry */
function logLine(entry) {
  const time = new Date(entry.at).toLocaleTimeString(language(), { hour: '2-digit', minute: '2-digit' });
  return h('li', { 'data-won': entry.won }, rich(wording(entry)), ' ', h('time', {}, time));
}

/** The first `count` lines of a round's log, and how many there are. @param {number} round @param {number} count */
async function readLog(round, count) {
  /** @type {LogEntry[]} */
  const log = [];
  for (;;) {
    const limit = Math.min(count - log.length, LINES_MAX);
    const page = await get(`/api/rounds/${round}?offset=${log.length}&limit=${limit}`);
    log.push(...page.log);
    if (page.log.length < limit || log.length >= count) return { log, total: Number(page.total) };
  }
}

/** @param {Game} game */
function createCard(game) {
  const { round } = game.state.view;
  const totals = h('div', 'stack');
  const lines = h('ol', { class: 'log', tabindex: 0, 'aria-label': t('panel.log') });
  const list = keepList(lines, { draw: logLine });
  const empty = hint(t('panel.log_empty'));
  const more = button(t('panel.show_more'), () => {
    wanted += PAGE;
    return refresh();
  });
  let wanted = PAGE;
  let reads = 0;
  let text = '';

  /** Gives whether the log could be read. */
  async function refresh() {
    const read = ++reads;
    const found = await attempt(() => readLog(round, wanted));
    if (!found || read !== reads) return Boolean(found);
    const { state } = game;
    const summary = game.panel.summary?.(state, found.log);
    text = summary?.text ?? `${state.view.title}: ${found.log.map(wording).join(', ')}`;
    fill(totals, summary?.node);
    list.show(found.log);
    lines.hidden = found.total === 0;
    empty.hidden = found.total > 0;
    more.hidden = found.log.length >= found.total;
    return true;
  }

  return { body: [totals, h('h3', {}, t('panel.log')), lines, empty, more], refresh, text: () => text };
}

/** @param {Game} game */
export async function openSummary(game) {
  if (isOpen) return;
  isOpen = true;
  const { round, title } = game.state.view;
  const progress = () => {
    const { view } = game.state;
    return { round: view.round, draws: view.draws, isOver: view.status === 'over' };
  };
  let drawsRead = progress().draws;
  const card = createCard(game);
  if (!(await card.refresh())) {
    isOpen = false;
    return;
  }

  const again = button(t('panel.start_over'), () => {
    dialog.close();
    startOver(game);
  });
  const copy = button(t('panel.copy_for_chat'), () => copyForChat(card.text()), {
    class: 'button primary',
    autofocus: true,
  });
  const dialog = openDialog({
    title: t('panel.results_of', { title }),
    body: card.body,
    actions: [again, copy],
  });
  dialog.element.classList.add('summary');
  const { stop } = watch(progress, (now) => {
    if (now.round !== round) return dialog.close();
    again.hidden = !now.isOver;
    if (now.draws !== drawsRead || now.isOver) card.refresh();
    drawsRead = now.draws;
  });
  await dialog.closed;
  stop();
  isOpen = false;
}
