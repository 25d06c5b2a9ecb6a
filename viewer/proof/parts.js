// Words and small building blocks of the proof page. The page must work as one file with nothing
// beside it, so it carries every language and takes nothing from the panel.

import { formatMessage } from '../../overlays/shared/message.js';

const PAGE_ROWS = 50;

/** @type {{ texts: Record<string, Record<string, string | Record<string, string>>>, round: { id: number, title: string } | null }} */
export const given = JSON.parse(document.getElementById('given')?.textContent ?? '{}');

const language = () => document.documentElement.lang;

/** @param {string} key */
export const hasWords = (key) => key in given.texts[language()];

/** @param {string} key @param {Record<string, string | number>} [args] */
export function say(key, args = {}) {
  return formatMessage(given.texts[language()][key] ?? key, args, language());
}

/** @param {number} number */
export const amount = (number) => number.toLocaleString(language());

/** @param {number} chance From 0 to 1. A tiny one keeps its digits, and only certainty is 100%. */
export function percent(chance) {
  const shown = chance < 1 ? Math.min(chance, 0.999) : 1;
  return shown.toLocaleString(language(), { style: 'percent', maximumSignificantDigits: 3 });
}

/** @param {number} unixMs */
export const moment = (unixMs) =>
  new Date(unixMs).toLocaleString(language(), { dateStyle: 'medium', timeStyle: 'long' });

/** An element, from `"tag.class"`. Strings go in as text, never as markup.
 * @param {string} name
 * @param {(Node | string | false | null | undefined)[]} children
 * @returns {any} */
export function make(name, ...children) {
  const [tag, ...classes] = name.split('.');
  const element = document.createElement(tag);
  element.classList.add(...classes);
  for (const child of children) if (child) element.append(child);
  return element;
}

/** @param {string} label @param {() => void} press */
export const button = (label, press) =>
  Object.assign(make('button', label), { type: 'button', onclick: press });

/** A labelled text box, with an answer under it that follows the typing.
 * @param {string} label
 * @param {string} placeholder
 * @param {(typed: string) => (Node | string)[]} answer */
export function question(label, placeholder, answer) {
  const input = Object.assign(make('input'), { placeholder, spellcheck: false, autocomplete: 'off' });
  const output = make('div.answer');
  output.setAttribute('role', 'status');
  input.oninput = () => output.replaceChildren(...(input.value.trim() ? answer(input.value) : []));
  return make('div.question', make('label', label, input), output);
}

/** Fills `list` a page at a time, since a drum can hold a million names.
 * @param {HTMLElement} list
 * @param {number} total
 * @param {(indexes: number[]) => Node[]} rows
 * @returns {HTMLElement} The button that adds a page, hidden once all are there. */
export function paged(list, total, rows) {
  let shown = 0;
  const more = button('', addPage);
  function addPage() {
    const indexes = Array.from({ length: Math.min(PAGE_ROWS, total - shown) }, (_, i) => shown + i);
    list.append(...rows(indexes));
    shown += indexes.length;
    more.textContent = say('proof.more', { count: total - shown });
    more.hidden = shown === total;
  }
  addPage();
  return more;
}

/** @param {string[]} heads @param {number} total @param {(indexes: number[]) => (Node | string)[][]} cells */
export function table(heads, total, cells) {
  const body = make('tbody');
  /** @param {string} tag @param {(Node | string)[]} row */
  const line = (tag, row) => make('tr', ...row.map((cell) => make(tag, cell)));
  const more = paged(body, total, (indexes) => cells(indexes).map((row) => line('td', row)));
  return make('div', make('table', make('thead', line('th', heads)), body), more);
}

/** A disclosure whose content is made when it is first opened. @param {string} summary @param {() => Node} content */
export function unfold(summary, content) {
  const details = make('details', make('summary', summary));
  details.addEventListener('toggle', () => details.append(content()), { once: true });
  return details;
}
