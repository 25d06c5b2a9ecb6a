// The player's page: makes their cards and keeps their marks. It talks to no server.

import { fill, h } from '../../overlays/shared/dom.js';
import { formatMessage } from '../../overlays/shared/message.js';
import { makeCard, readCode } from './cards.js';

const NUMBER_MAX = 100000;
const HELD_MAX = 6;

/** The page's words, by language. @type {Record<string, Record<string, string>>} */
const wordings = JSON.parse(document.getElementById('texts')?.textContent ?? '{}');
const spoken = [...navigator.languages.map((tag) => tag.slice(0, 2)), document.documentElement.lang];
document.documentElement.lang = spoken.find((tag) => tag in wordings) ?? 'en';

/** @param {string} key @param {Record<string, string | number>} [args] */
function say(key, args = {}) {
  const { lang } = document.documentElement;
  return formatMessage(wordings[lang][`bingo.${key}`], args, lang);
}

/** The numbers in "7", "7, 12" or "7-12"; null unless they are one to six cards. @param {string} text */
function readNumbers(text) {
  const numbers = new Set();
  for (const part of text
    .trim()
    .replace(/\s*\p{Pd}\s*/gu, '-')
    .split(/[\s,.;]+/)) {
    const [first, last = first] = /^\d+(-\d+)?$/.test(part) ? part.split('-').map(Number) : [0];
    if (first < 1 || last < first || last > NUMBER_MAX || last - first >= HELD_MAX) return null;
    for (let number = first; number <= last; number++) numbers.add(number);
  }
  return numbers.size <= HELD_MAX ? /** @type {number[]} */ ([...numbers]) : null;
}

/** Marks outlive a reload where the browser lets a page store things. @param {string} code */
function marksOf(code) {
  const key = `glassdrum-bingo ${code}`;
  let marks = new Set();
  try {
    marks = new Set(JSON.parse(localStorage.getItem(key) ?? '[]'));
  } catch {
    // Then they last as long as the page.
  }
  const keep = () => {
    try {
      localStorage.setItem(key, JSON.stringify([...marks]));
    } catch {
      // As above.
    }
  };
  return { marks, keep };
}

/** @param {string} code @param {number} number @param {ReturnType<typeof marksOf>} store */
function cardSheet(code, number, { marks, keep }) {
  const rows = makeCard(code, number);
  const isSquare = rows.length === 5;
  const cell = (/** @type {number | null} */ ball) => {
    if (ball === null) return h('span', isSquare ? 'free' : 'gap', isSquare && '★');
    const id = `${number}:${ball}`;
    const button = h('button', { type: 'button', 'aria-pressed': String(marks.has(id)) }, ball);
    button.onclick = () => {
      if (!marks.delete(id)) marks.add(id);
      button.setAttribute('aria-pressed', String(marks.has(id)));
      keep();
    };
    return button;
  };
  const letters = isSquare && [...say('letters')].map((letter) => h('b', {}, letter));
  const caption = h('h2', {}, say('card_number', { number }), h('small', {}, code));
  return h(
    'section',
    { 'data-card': number },
    caption,
    h('div', isSquare ? 'grid square' : 'grid ticket', letters, rows.flat().map(cell)),
  );
}

/** @param {string} code @param {number[]} numbers */
function cardsView(code, numbers) {
  const store = marksOf(code);
  const wipe = () => {
    if (!confirm(say('player_wipe_ask'))) return;
    store.marks.clear();
    store.keep();
    render();
  };
  const links = h(
    'nav',
    {},
    h('button', { type: 'button', onclick: wipe }, say('player_wipe')),
    // The next card is likely for the next game, so this game's code is not offered.
    h('a', { href: '#code=&card=' }, say('player_other')),
  );
  return [numbers.map((number) => cardSheet(code, number, store)), h('p', {}, say('player_hint')), links];
}

/** @param {string} codeText @param {string} cardText */
function formView(codeText, cardText) {
  const code = h('input', {
    name: 'code',
    value: codeText,
    inputmode: 'numeric',
    placeholder: '75-1234-5678',
    autocomplete: 'off',
  });
  const card = h('input', { name: 'card', value: cardText, placeholder: '12', autocomplete: 'off' });
  const fault = h('p', { role: 'alert' });
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    const [known, numbers] = [readCode(code.value), readNumbers(card.value)];
    if (known && numbers) location.hash = `code=${known}&card=${numbers}`;
    else fill(fault, say(known ? 'player_bad_number' : 'player_bad_code'));
  };
  const fields = [
    h('label', {}, say('player_code'), code),
    h('label', {}, say('player_number'), card, h('small', {}, say('player_several'))),
  ];
  return h('form', { onsubmit }, fields, fault, h('button', {}, say('player_show')));
}

function render() {
  const [query, fragment] = [location.search, location.hash.slice(1)].map(
    (text) => new URLSearchParams(text),
  );
  const [codeText, cardText] = ['code', 'card'].map((key) => fragment.get(key) ?? query.get(key) ?? '');
  const [code, numbers] = [readCode(codeText), readNumbers(cardText)];
  document.title = say('player_title');
  const view = code && numbers ? cardsView(code, numbers) : formView(codeText, cardText);
  fill(/** @type {HTMLElement} */ (document.querySelector('main')), h('h1', {}, document.title), view);
}

addEventListener('hashchange', render);
render();
