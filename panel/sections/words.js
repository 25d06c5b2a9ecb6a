// The audience's language, and the host's own wording of anything that the audience reads.

import { fill, h } from '../../overlays/shared/dom.js';
import { t } from '../../overlays/shared/texts.js';
import { attempt, get, send } from '../shared/api.js';
import { button, card, field, hint, row, select } from '../shared/controls.js';
import { openDialog } from '../shared/dialog.js';
import { live, watch } from '../shared/live.js';

/** @typedef {string | Record<string, string>} Entry A text, or its plural forms. */

const SHOWN_MAX = 30;
/** Counts to show as examples of each plural form. */
const EXAMPLES = [1, 2, 5];
/** What most hosts come to change is listed first. */
const FIRST_AREA = 'strip.';

/** @param {Entry} entry @returns {Record<string, string>} A plain text is one form with no name. */
const formsOf = (entry) => (typeof entry === 'string' ? { '': entry } : entry);

/** @param {Word} word @param {string} language */
function wordRow(word, language) {
  const usual = formsOf(word.usual);
  const plurals = new Intl.PluralRules(language);
  const inputs = Object.keys(usual).map((form) => h('input', { name: form, autocomplete: 'off' }));
  const reset = button(t('words.reset'), () => save(null), 'quiet');

  function show() {
    const current = formsOf(word.own ?? word.usual);
    for (const input of inputs) input.value = current[input.name] ?? current[''];
    reset.hidden = word.own === null;
  }

  /** A refused text stays in its field, to be mended. @param {Entry | null} text */
  async function save(text) {
    if (!(await send('/api/words', { key: word.key, text }))) return;
    word.own = text;
    show();
  }

  /** @param {HTMLInputElement} input */
  function labelled(input) {
    const count = EXAMPLES.find((example) => plurals.select(example) === input.name);
    const label = count ? t('words.form', { text: usual[input.name], example: count }) : usual[input.name];
    input.onchange = () => {
      const forms = Object.fromEntries(inputs.map(({ name, value }) => [name, value]));
      save(forms[''] ?? forms);
    };
    return field(label, input);
  }

  show();
  const where = h('span', { class: 'pill', title: word.key }, t(`words.place_${word.place}`));
  return h(
    'li',
    { class: 'word', 'data-key': word.key },
    h('div', 'stack', inputs.map(labelled)),
    row(where, reset),
  );
}

async function openRewording() {
  /** @type {{ language: string, words: Word[] }} */
  const { language, words } = await get('/api/words');
  const rank = (/** @type {Word} */ word) =>
    word.own === null ? Number(!word.key.startsWith(FIRST_AREA)) : -1;
  const search = h('input', { type: 'search', autocomplete: 'off', autofocus: true });
  const list = h('ul', 'words');
  const rest = hint();

  function show() {
    words.sort((one, other) => rank(one) - rank(other));
    const wanted = search.value.toLowerCase().split(/\s+/);
    const found = words.filter((word) => {
      const text = JSON.stringify([word.usual, word.own]).toLowerCase();
      return wanted.every((part) => text.includes(part));
    });
    fill(
      list,
      found.slice(0, SHOWN_MAX).map((word) => wordRow(word, language)),
    );
    const more = found.length > SHOWN_MAX && t('words.more', { count: found.length - SHOWN_MAX });
    fill(rest, found.length ? more : t('words.none'));
  }
  search.oninput = show;
  show();
  openDialog({
    title: t('words.reword'),
    body: [field(t('words.search'), search, t('words.help')), list, rest],
    wide: true,
  });
}

export function wordsCard() {
  const menu = select([['', t('words.as_panel')]], (code) =>
    send('/api/settings', { audience_language: code || null }),
  );
  const chosen = watch(
    () => live.settings.audience_language,
    (code) => (menu.value = code ?? ''),
  );
  attempt(async () => {
    const { languages } = await get('/api/words');
    for (const { code, name } of languages) menu.append(h('option', { value: code, lang: code }, name));
    chosen.redraw();
  });
  return card(
    t('words.title'),
    field(t('words.language'), menu, t('words.language_help')),
    row(button(t('words.reword'), () => attempt(openRewording))),
  );
}
