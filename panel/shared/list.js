// The one way to keep a list on screen. A row is drawn again only when its item has changed, so the
// others keep their scroll, their selection and their focus.

import { isSame } from './same.js';

const CONTROLS = 'button, a[href], input, select, textarea, summary';

/** Whether the host has typed something in the row that is not yet sent. @param {Element} row */
function holdsTyping(row) {
  const focused = document.activeElement;
  if (!(focused instanceof HTMLInputElement) || !row.contains(focused)) return false;
  return focused.type !== 'checkbox' && focused.value !== focused.defaultValue;
}

/** @param {Element} control */
const labelOf = (control) => control.getAttribute('aria-label') ?? control.textContent;

/** The control in `row` that stands for `control` of `oldRow`. @param {Element} control @param {Element} oldRow @param {Element} row */
function counterpart(control, oldRow, row) {
  const alike = (/** @type {Element} */ within) =>
    [...within.querySelectorAll(CONTROLS)].filter((each) => labelOf(each) === labelOf(control));
  return alike(row)[alike(oldRow).indexOf(control)];
}

/**
 * Has `element` hold a row for each item given to `show`. The focus stays on its control when that row is
 * drawn again or moved. When the control is gone the list takes the focus, so that a second press hits nothing.
 * A row waits while the host types in it, and the whole list while a button in it is held down.
 * @template Item
 * @param {HTMLElement} element
 * @param {object} rows
 * @param {(item: Item) => Element} rows.draw It reads nothing that changes but the item.
 * @param {(item: Item, index: number) => unknown} [rows.key] What makes it the same row. By default, its position.
 */
export function keepList(element, { draw, key = (_, index) => index }) {
  /** @type {Map<string, { item: Item, row: Element, isStale?: boolean }>} */
  let drawn = new Map();
  /** @type {Item[]} */
  let items = [];
  let isHeldDown = false;
  let isWaiting = false;

  function update() {
    isWaiting = isHeldDown;
    if (isHeldDown) return;
    const focused = document.activeElement;
    const focusedEntry = [...drawn].find(([, { row }]) => row.contains(focused));
    drawn = nextRows();
    place([...drawn.values()].map(({ row }) => row));
    if (!focused || !focusedEntry || document.activeElement === focused) return;

    const [id, { row: oldRow }] = focusedEntry;
    const row = drawn.get(id)?.row;
    const control = row && counterpart(focused, oldRow, row);
    if (!control && !element.hasAttribute('tabindex')) element.tabIndex = -1;
    /** @type {HTMLElement} */ (control ?? element).focus({ preventScroll: true });
  }

  function nextRows() {
    /** @type {typeof drawn} */
    const next = new Map();
    for (const [index, item] of items.entries()) {
      let id = JSON.stringify(key(item, index));
      while (next.has(id)) id += '+';
      const old = drawn.get(id);
      if (old && !old.isStale && isSame(old.item, item)) {
        next.set(id, old);
      } else if (old && holdsTyping(old.row)) {
        next.set(id, old);
        isWaiting = true;
      } else {
        next.set(id, { item, row: draw(item) });
      }
    }
    return next;
  }

  /** @param {Element[]} rows */
  function place(rows) {
    const { scrollTop } = element;
    const wanted = new Set(rows);
    for (const child of [...element.children]) {
      if (!wanted.has(child)) child.remove();
    }
    for (const [index, row] of rows.entries()) {
      if (element.children[index] !== row) element.insertBefore(row, element.children[index] ?? null);
    }
    if (scrollTop > 0) element.scrollTop = scrollTop;
  }

  /** Later, since a click comes after the pointer's release, and the focus arrives after it has left. */
  function catchUp() {
    setTimeout(() => isWaiting && update());
  }

  element.addEventListener('focusout', catchUp);
  element.addEventListener('pointerdown', ({ target, button }) => {
    if (button !== 0 || !(target instanceof Element) || !target.closest('button, label, input')) return;
    isHeldDown = true;
    const held = new AbortController();
    function release() {
      held.abort();
      isHeldDown = false;
      catchUp();
    }
    for (const type of ['pointerup', 'pointercancel'])
      addEventListener(type, release, { signal: held.signal });
  });

  return {
    element,
    /** @param {Item[]} latest */
    show(latest) {
      items = latest;
      update();
    },
    /** Draws every row again, which puts their controls back after a refusal. */
    redraw() {
      for (const entry of drawn.values()) entry.isStale = true;
      update();
    },
  };
}
