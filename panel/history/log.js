// A past round's results, each prize with its "delivered" tick.

import { rich } from '../../overlays/shared/art.js';
import { h } from '../../overlays/shared/dom.js';
import { language, t } from '../../overlays/shared/texts.js';
import { get, send } from '../shared/api.js';
import { hint } from '../shared/controls.js';
import { openDialog } from '../shared/dialog.js';
import { createPager, searchBox } from '../shared/pager.js';

const PAGE = 50;

/** @param {number} atMs */
export const when = (atMs) =>
  new Date(atMs).toLocaleString(language(), { dateStyle: 'medium', timeStyle: 'short' });

/** @param {PastResult} entry @param {() => void} refresh */
function deliveredTick({ id, delivered }, refresh) {
  const input = h('input', { type: 'checkbox', checked: delivered });
  input.onchange = async () => {
    if (await send(`/api/results/${id}`, { delivered: input.checked })) refresh();
    else input.checked = delivered;
  };
  return h('label', 'history-delivered', input, t('history.delivered'));
}

/** @param {PastResult} entry @param {() => void} refresh */
export function logLine(entry, refresh) {
  const { who, what, won, replaced } = entry;
  const words = h(replaced === null ? 'span' : 's', {}, who && [h('b', {}, rich(who)), ' — '], rich(what));
  return [
    h('div', 'pager-text', words, replaced !== null && hint(t('history.replaced', { reason: replaced }))),
    won && replaced === null && deliveredTick(entry, refresh),
  ];
}

/** Resolves when it is closed. @param {PastRound} round @param {string} name What to search for at first. */
export function openLog(round, name) {
  const search = searchBox(t('history.search'), () => pager.goTo(0));
  search.value = name;
  const pager = createPager({
    size: PAGE,
    async read(offset, limit) {
      const { total, log } = await get(
        `/api/rounds/${round.id}?offset=${offset}&limit=${limit}&search=${encodeURIComponent(search.value)}`,
      );
      return { total, rows: log };
    },
    key: ({ id }) => id,
    draw: (/** @type {PastResult} */ entry) => logLine(entry, () => pager.refresh()),
    empty: () => t('history.no_match'),
  });
  pager.refresh();
  return openDialog({
    title: `${round.title} · ${when(round.started_at)}`,
    body: [search, pager.element],
    wide: true,
  }).closed;
}
