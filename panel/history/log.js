// A past round's results, each win with its state and its controls.

import { rich } from '../../overlays/shared/art.js';
import { h } from '../../overlays/shared/dom.js';
import { language, t } from '../../overlays/shared/texts.js';
import { get } from '../shared/api.js';
import { hint, row } from '../shared/controls.js';
import { openDialog } from '../shared/dialog.js';
import { watch } from '../shared/live.js';
import { createPager, searchBox } from '../shared/pager.js';
import {
  copyKeyButton,
  deliveredTick,
  detailsButton,
  isOver,
  reach,
  statePill,
  winsChange,
} from '../wins/controls.js';

const PAGE = 50;

/** @param {number} atMs */
export const when = (atMs) =>
  new Date(atMs).toLocaleString(language(), { dateStyle: 'medium', timeStyle: 'short' });

/** @param {PastResult} entry */
export function logLine({ id, who, what, state, replaced, login, platform, has_key: hasKey }) {
  const isStruck = state !== null && isOver(state);
  const words = h(isStruck ? 's' : 'span', {}, who && [h('b', {}, rich(who)), ' — '], rich(what));
  const text = h(
    'div',
    'pager-text',
    words,
    platform && hint(reach({ login, platform })),
    replaced !== null && hint(t('history.replaced', { reason: replaced })),
  );
  if (state === null) return text;
  const win = { id, name: who, prize: what, state, hasKey, login, platform };
  const controls = !isStruck && [hasKey && copyKeyButton(win), deliveredTick(win)];
  return [text, row(statePill(state), controls, (!isStruck || hasKey) && detailsButton(win))];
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
    draw: logLine,
    empty: () => t('history.no_match'),
  });
  const { stop } = watch(winsChange, pager.refresh);
  return openDialog({
    title: `${round.title} · ${when(round.started_at)}`,
    body: [search, pager.element],
    wide: true,
  }).closed.then(stop);
}
