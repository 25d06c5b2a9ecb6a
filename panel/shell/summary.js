// The results card: the game's own totals, and the round's whole log.

import { rich } from '../../overlays/shared/art.js';
import { h } from '../../overlays/shared/dom.js';
import { language, t } from '../../overlays/shared/texts.js';
import { attempt, get } from '../shared/api.js';
import { copyForChat } from '../shared/clipboard.js';
import { button, hint } from '../shared/controls.js';
import { openDialog } from '../shared/dialog.js';
import { watch } from '../shared/live.js';
import { startOver } from './round.js';

/** @import { Game } from './game.js' */

const PAGE = 500;
let isOpen = false;

/** @param {LogEntry} entry */
const wording = ({ who, what }) => [who, what].filter(Boolean).join(' — ');

/** @param {LogEntry} entry */
function logLine(entry) {
  const time = new Date(entry.at).toLocaleTimeString(language(), { hour: '2-digit', minute: '2-digit' });
  return h('li', { 'data-won': entry.won }, h('time', {}, time), rich(wording(entry)));
}

/** @param {Game} game */
export async function openSummary(game) {
  if (isOpen) return;
  isOpen = true;
  const { state } = game;
  const read = (/** @type {number} */ offset) =>
    attempt(() => get(`/api/rounds/${state.view.round}?offset=${offset}&limit=${PAGE}`));
  /** @type {{ total: number, log: LogEntry[] } | undefined} */
  const round = await read(0);
  if (!round) {
    isOpen = false;
    return;
  }

  const { log, total } = round;
  const summary = game.panel.summary?.(state, log) ?? {
    node: null,
    text: `${state.view.title}: ${log.map(wording).join(', ')}`,
  };
  const list = h('ol', { class: 'log', tabindex: 0, 'aria-label': t('panel.log') }, log.map(logLine));
  const more = button(t('panel.show_more'), async () => {
    list.append(...((await read(list.children.length))?.log ?? []).map(logLine));
    more.hidden = list.children.length >= total;
  });
  more.hidden = log.length >= total;

  function closeAndStartOver() {
    dialog.close();
    startOver(game);
  }

  const dialog = openDialog({
    title: t('panel.results_of', { title: state.view.title }),
    body: [summary.node, h('h3', {}, t('panel.log')), log.length ? list : hint(t('panel.log_empty')), more],
    actions: [
      state.view.status === 'over' && button(t('panel.start_over'), closeAndStartOver),
      button(t('panel.copy_for_chat'), () => copyForChat(summary.text), {
        class: 'button primary',
        autofocus: true,
      }),
    ],
  });
  dialog.element.classList.add('summary');
  const { stop } = watch(
    () => game.state.view.round,
    (round) => round !== state.view.round && dialog.close(),
  );
  await dialog.closed;
  stop();
  isOpen = false;
}
