// Bringing a list in: pasted, chosen or dropped. Nothing changes until the host has seen how it was read.

import { fill, h, loadStyle } from '../../overlays/shared/dom.js';
import { t } from '../../overlays/shared/texts.js';
import { Refusal, attempt, get, post, send } from '../shared/api.js';
import { acceptDrop, button, chooseFile, field, hint, notice, row } from '../shared/controls.js';
import { openDialog } from '../shared/dialog.js';
import { toast } from '../shared/toast.js';
import { choicesForm } from './import-choices.js';
import { questionsForm } from './import-questions.js';
import { findings, firstEntrants, summary } from './import-preview.js';

const FILE_TYPES = '.txt,.csv,.tsv,.xlsx,.xlsm,.xls,.ods,.wheel,.json';
/** The server's limit. A browser can't read a refusal that arrives while it is still sending. */
const FILE_MIB_MAX = 64;

const styled = loadStyle('/assets/panel/picker/import.css');

/** A box to paste names into and a button to choose a file. Files can be dropped on it too. */
export function importControls() {
  const text = h('textarea', {
    rows: 4,
    spellcheck: 'false',
    dir: 'auto',
    placeholder: t('import.paste_example'),
  });
  const check = button(t('import.check'), async () => {
    if (!(await previewText(text.value))) return;
    text.value = '';
    check.disabled = true;
  });
  check.disabled = true;
  text.oninput = () => (check.disabled = !text.value.trim());
  const element = h(
    'div',
    'import-box stack',
    field(t('import.paste'), text),
    row(check, button(t('import.choose'), chooseList)),
    hint(t('import.drop')),
  );
  acceptDrop(element, previewFile);
  return element;
}

const chooseList = () => chooseFile(FILE_TYPES, previewFile);

/** Pasted text is one name to a line, or cells copied from a spreadsheet. @param {string} text */
const previewText = (text) => previewList(new Blob([text]), '', t('import.pasted'));

/** @param {File} file */
export const previewFile = (file) => previewList(file, file.name, file.name);

let isOpen = false;

/** Shows how a list reads, and resolves to whether the host took it in. @param {Blob} source @param {string} name @param {string} title */
async function previewList(source, name, title) {
  // One drop can reach both this box and a larger target round it.
  if (isOpen) return false;
  isOpen = true;
  try {
    const [bytes, view] = await Promise.all([
      attempt(() => snapshot(source)),
      attempt(() => get('/api/picker')),
      styled,
    ]);
    return Boolean(bytes && view && (await openPreview(bytes, name, title, view.entrants)));
  } finally {
    isOpen = false;
  }
}

/** A copy, so that what is imported is what was previewed even if the file is saved again. @param {Blob} source */
async function snapshot(source) {
  const refuse = (/** @type {string} */ message) =>
    Promise.reject(new Refusal({ code: 'bad_request', message }));
  if (source.size > FILE_MIB_MAX << 20) return refuse(t('import.file_too_large', { max: FILE_MIB_MAX }));
  return new Blob([await source.arrayBuffer().catch(() => refuse(t('import.cannot_open')))]);
}

/** @param {Blob} bytes @param {string} name @param {string} title @param {number} alreadyIn */
function openPreview(bytes, name, title, alreadyIn) {
  const form = choicesForm(refresh);
  const questions = questionsForm(form.choices, refresh, read);
  /** A choice that is `undefined` is left to the server. */
  const query = (extra = {}) => {
    const pairs = Object.entries({ name, ...form.choices, ...extra }).filter(
      ([, value]) => value !== undefined,
    );
    return String(new URLSearchParams(pairs.sort()));
  };
  /** Each way of reading the file is asked for once. @type {Map<string, Promise<ListPreview | Error>>} */
  const readings = new Map();
  const waiting = h('p', { class: 'hint', hidden: true }, t('import.answer_first'));
  const status = h('div', { class: 'stack', role: 'status' }, hint(t('import.reading')));
  const remarks = h('div', 'stack');
  const people = h('div', 'import-side stack');
  /** @type {HTMLButtonElement[]} */
  const takers = alreadyIn
    ? [
        button(t('import.replace', { count: alreadyIn }), () => take(false), 'danger'),
        button(t('import.add'), () => take(true), 'primary'),
      ]
    : [button(t('import.take'), () => take(false), 'primary')];
  const dialog = openDialog({
    title,
    wide: true,
    body: h(
      'div',
      'import',
      h('div', 'stack', status, questions.element, waiting),
      people,
      h('div', 'stack', form.switches, form.element, remarks),
    ),
    actions: [button(t('panel.cancel'), () => dialog.close()), takers],
  });
  dialog.element.classList.add('import-dialog');
  const allowTaking = (/** @type {boolean} */ allowed) =>
    takers.forEach((taker) => (taker.disabled = !allowed));
  let latest = 0;

  /** @returns {Promise<ListPreview | Error>} */
  function read(extra = {}) {
    const asked = query(extra);
    const forget = (/** @type {Error} */ error) => {
      readings.delete(asked);
      return error;
    };
    const reading = readings.get(asked) ?? post(`/api/picker/preview?${asked}`, bytes).catch(forget);
    readings.set(asked, reading);
    return reading;
  }

  async function refresh() {
    const turn = ++latest;
    allowTaking(false);
    const preview = await read();
    if (turn !== latest) return;
    if (preview instanceof Error) return fill(status, notice('error', preview.message));
    fill(status, summary(preview));
    fill(remarks, findings(preview));
    fill(people, firstEntrants(preview));
    form.show(preview);
    waiting.hidden = questions.show(preview.questions);
    allowTaking(!preview.refusal && waiting.hidden);
  }

  /** @param {boolean} add */
  async function take(add) {
    allowTaking(false);
    const answer = await send(`/api/picker/import?${query({ add })}`, bytes);
    if (!answer) return allowTaking(true);
    dialog.close(true);
    await dialog.closed;
    toast(t('import.done', { count: answer.added }));
  }

  refresh();
  return dialog.closed;
}
