// A long list that the server hands over a page at a time, so that the panel holds only what it shows.

import { changed, fill, h } from '../../overlays/shared/dom.js';
import { number, t } from '../../overlays/shared/texts.js';
import { attempt } from './api.js';
import { button, hint } from './controls.js';

/** However often the list changes, it is read no more often than this. */
const READ_GAP_MS = 250;

/**
 * Controls in a row keep the focus over a redraw if they have a `data-key`.
 * @template Row
 * @param {object} list
 * @param {number} list.size
 * @param {(offset: number, limit: number) => Promise<{ total: number, rows: Row[] }>} list.read
 * @param {(row: Row) => Child} list.draw The contents of its list item.
 * @param {() => string} list.empty
 */
export function createPager({ size, read, draw, empty }) {
  const items = h('ul', 'pager-rows');
  const [range, nothing] = [h('span', 'hint'), hint()];
  const back = button('‹', () => go(offset - size), { 'aria-label': t('history.previous_page') });
  const next = button('›', () => go(offset + size), { 'aria-label': t('history.next_page') });
  const foot = h('div', { class: 'pager-foot', hidden: true }, back, range, next);
  let offset = 0;
  let isReading = false;
  let isStale = false;
  let waitsForTyping = false;

  /** @param {number} to */
  function go(to) {
    offset = Math.max(0, to);
    refresh();
  }

  async function refresh() {
    isStale = true;
    if (isReading) return;
    isReading = true;
    while (isStale) {
      isStale = false;
      const asked = offset;
      const page = await attempt(() => read(asked, size));
      if (page && asked === offset) show(page);
      await new Promise((resolve) => setTimeout(resolve, READ_GAP_MS));
    }
    isReading = false;
  }

  /** @param {{ total: number, rows: Row[] }} page */
  function show({ total, rows }) {
    if (offset > 0 && offset >= total) return go(Math.floor((total - 1) / size) * size);
    nothing.hidden = total > 0;
    nothing.textContent = empty();
    foot.hidden = total <= size;
    [back.disabled, next.disabled] = [offset === 0, offset + size >= total];
    range.textContent = t('history.range', {
      first: number(offset + 1),
      last: number(offset + rows.length),
      count: total,
    });
    const focused = items.contains(document.activeElement) ? document.activeElement : null;
    waitsForTyping =
      focused instanceof HTMLInputElement &&
      focused.type !== 'checkbox' &&
      focused.value !== focused.defaultValue;
    if (waitsForTyping || !changed(items, rows)) return;
    const key = focused?.getAttribute('data-key');
    fill(
      items,
      rows.map((row) => h('li', {}, draw(row))),
    );
    if (key)
      /** @type {HTMLElement | null} */ (items.querySelector(`[data-key="${CSS.escape(key)}"]`))?.focus();
  }

  items.addEventListener('focusout', () => waitsForTyping && refresh());
  return {
    element: h('div', 'pager', items, nothing, foot),
    refresh,
    /** Goes to the page that holds this row, counted from 0. @param {number} index */
    goTo: (index) => go(index - (index % size)),
    /** Reads and draws again even if the rows are the same, as when what `draw` knows has changed. */
    redraw() {
      changed(items, null);
      refresh();
    },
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
