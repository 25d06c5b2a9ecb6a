// A long list that the server hands over a page at a time, so that the panel holds only what it shows.

import { h } from '../../overlays/shared/dom.js';
import { number, t } from '../../overlays/shared/texts.js';
import { attempt } from './api.js';
import { button, hint } from './controls.js';
import { keepList } from './list.js';

/** However often the list changes, it is read no more often than this. */
const READ_GAP_MS = 250;

/** Has `read` run as often as it is asked to, but never twice at once, nor twice within the gap. @param {() => Promise<unknown>} read */
export function paced(read) {
  let isReading = false;
  let isStale = false;
  return async () => {
    isStale = true;
    if (isReading) return;
    isReading = true;
    while (isStale) {
      isStale = false;
      await attempt(read);
      await new Promise((resolve) => setTimeout(resolve, READ_GAP_MS));
    }
    isReading = false;
  };
}

/**
 * @template Row
 * @param {object} list
 * @param {number} list.size
 * @param {(offset: number, limit: number) => Promise<{ total: number, rows: Row[] }>} list.read
 * @param {(row: Row) => unknown} list.key What makes it the same row.
 * @param {(row: Row) => Child} list.draw The contents of its list item.
 * @param {() => string} list.empty
 */
export function createPager({ size, read, key, draw, empty }) {
  const list = keepList(h('ul', 'pager-rows'), { key, draw: (row) => h('li', {}, draw(row)) });
  const range = h('span', 'hint');
  const nothing = hint();
  const back = button('‹', () => go(offset - size), { 'aria-label': t('history.previous_page') });
  const next = button('›', () => go(offset + size), { 'aria-label': t('history.next_page') });
  const foot = h('div', { class: 'pager-foot', hidden: true }, back, range, next);
  let offset = 0;

  const refresh = paced(async () => {
    const asked = offset;
    const page = await read(asked, size);
    if (asked === offset) show(page);
  });

  /** @param {number} to */
  function go(to) {
    offset = Math.max(0, to);
    refresh();
  }

  /** @param {{ total: number, rows: Row[] }} page */
  function show({ total, rows }) {
    if (offset > 0 && offset >= total) return go(Math.floor((total - 1) / size) * size);
    nothing.hidden = total > 0;
    nothing.textContent = empty();
    foot.hidden = total <= size;
    back.disabled = offset === 0;
    next.disabled = offset + size >= total;
    range.textContent = t('history.range', {
      first: number(offset + 1),
      last: number(offset + rows.length),
      count: total,
    });
    list.show(rows);
  }

  return {
    element: h('div', 'pager', list.element, nothing, foot),
    refresh,
    /** Goes to the page that holds this row, counted from 0. @param {number} index */
    goTo: (index) => go(index - (index % size)),
    redraw: list.redraw,
  };
}

/** A labelled search box. @param {string} label @param {() => void} onSearch */
export const searchBox = (label, onSearch) =>
  h('input', {
    type: 'search',
    placeholder: label,
    'aria-label': label,
    autocomplete: 'off',
    oninput: onSearch,
  });
