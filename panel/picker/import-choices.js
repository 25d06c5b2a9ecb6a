// The host's say in how a list is read. Controls show what the server used, and only what the host
// touches is sent back. They are built once, so a new preview never moves the focus.

import { h } from '../../overlays/shared/dom.js';
import { t } from '../../overlays/shared/texts.js';
import { choice, field, row, select, setValue, toggle } from '../shared/controls.js';
import { keepList } from '../shared/list.js';

/** @typedef {[value: string, label: string][]} Options */

const COLUMN_CHOICES = ['name_column', 'surname_column', 'weight_column', 'id_column'];
/** Changing one of these makes another table, in which the earlier choices mean nothing. */
const RESETS = /** @type {Record<string, string[]>} */ ({
  sheet: ['header_row', ...COLUMN_CHOICES],
  separator: ['header_row', ...COLUMN_CHOICES],
  weight_column: ['per_ticket'],
});
const ENCODINGS = [
  'windows-1251',
  'windows-1252',
  'windows-1250',
  'windows-1253',
  'windows-1254',
  'windows-1255',
  'windows-1256',
  'windows-1257',
  'KOI8-U',
  'IBM866',
  'macintosh',
  'Shift_JIS',
  'GBK',
  'Big5',
  'EUC-KR',
];

/** @param {() => unknown} onChange */
export function choicesForm(onChange) {
  /** @type {Record<string, string>} */
  const choices = {};
  const chooser = (/** @type {string} */ key) => (/** @type {string | boolean} */ value) => {
    for (const stale of RESETS[key] ?? []) delete choices[stale];
    choices[key] = String(value);
    onChange();
  };
  const menus = {
    sheet: menu(t('import.sheet'), chooser('sheet')),
    name: menu(t('import.name_column'), chooser('name_column')),
    surname: menu(t('import.surname_column'), chooser('surname_column')),
    weight: menu(t('import.weight_column'), chooser('weight_column')),
    id: menu(t('import.id_column'), chooser('id_column')),
    separator: menu(t('import.separator'), chooser('separator')),
    encoding: menu(t('import.encoding'), chooser('encoding')),
  };
  const header = h('input', { type: 'number', min: 0, max: 2_000_000, required: true });
  header.onchange = () => header.reportValidity() && chooser('header_row')(String(header.valueAsNumber));
  const repeats = choice(
    t('import.repeats'),
    [
      ['merge', t('import.repeats_merge')],
      ['tickets', t('import.repeats_tickets')],
    ],
    chooser('repeats'),
  );
  const price = h('input', { inputmode: 'decimal', autocomplete: 'off', size: 6 });
  price.onchange = () => {
    if (price.value.trim()) choices.per_ticket = price.value;
    else delete choices.per_ticket;
    onChange();
  };
  const perTicket = field(t('import.per_ticket'), price, t('import.per_ticket_help'));
  const everyone = toggle(t('import.everyone'), chooser('everyone'));
  const skipBad = toggle(t('import.skip_bad'), chooser('skip_bad'));
  const rare = h(
    'div',
    'stack',
    row(menus.surname.element, menus.id.element),
    row(menus.separator.element, menus.encoding.element),
    repeats.element,
    field(t('import.header_row'), header, t('import.header_row_help')),
  );
  const element = h(
    'div',
    { class: 'stack', hidden: true },
    menus.sheet.element,
    row(menus.name.element, menus.weight.element),
    perTicket,
    h('details', {}, h('summary', {}, t('import.more_choices')), rare),
  );
  const switches = h('div', { class: 'stack', hidden: true }, skipBad.element, everyone.element);

  /** @param {ListPreview} preview */
  function show(preview) {
    const { used, rows, refusal, columns, sheets } = preview;
    const has = (/** @type {string[]} */ ...reasons) => rows.some(({ reason }) => reasons.includes(reason));
    showMenus(menus, preview, choices);
    setValue(header, used.header_row);
    setValue(price, choices.per_ticket);
    // It is offered for a column that the host chose, since money is never taken unasked.
    perTicket.hidden = !choices.per_ticket && (!choices.weight_column || !used.weight_column);
    repeats.set(choices.repeats ?? 'merge');
    repeats.element.hidden = !has('merged') && !choices.repeats;
    everyone.element.hidden = !has('status', 'bot', 'filler') && !choices.everyone;
    skipBad.element.hidden = refusal?.code !== 'bad_row' && !choices.skip_bad;
    switches.hidden = [everyone, skipBad].every((control) => control.element.hidden);
    element.hidden =
      columns.length + sheets.length === 0 && menus.separator.element.hidden && menus.encoding.element.hidden;
  }

  return { choices, element, switches, show };
}

/** A labelled list that is there only while it offers a choice. @param {string} label @param {(value: string) => unknown} onChoose */
function menu(label, onChoose) {
  const control = select([], onChoose);
  const element = field(label, control);
  const list = keepList(control, {
    draw: (/** @type {Options[0]} */ [value, text]) => h('option', { value }, text),
  });
  /** @param {Options} options @param {unknown} value */
  const show = (options, value) => {
    list.show(options);
    setValue(control, value);
    element.hidden = options.length < 2;
  };
  return { element, show };
}

/** @param {Record<string, ReturnType<typeof menu>>} menus @param {ListPreview} preview @param {Record<string, string>} choices */
function showMenus(menus, { columns, sheets, used, refusal }, choices) {
  /** @type {Options} */
  const listed = columns.map(({ letter, heading, example }) => [letter, heading || `${letter}: ${example}`]);
  const or = (/** @type {string} */ none) =>
    /** @type {Options} */ (listed.length > 1 ? [['none', none], ...listed] : []);
  const encodings =
    used.encoding || refusal?.code === 'mixed_encodings'
      ? [...new Set([...ENCODINGS, used.encoding ?? ENCODINGS[0]])]
      : [];
  /** @type {Options} */
  const separators = [
    ['none', t('import.separator_none')],
    ['comma', t('import.separator_comma')],
    ['semicolon', t('import.separator_semicolon')],
    ['tab', t('import.separator_tab')],
    ['pipe', t('import.separator_pipe')],
  ];
  menus.sheet.show(
    sheets.map((name, index) => [String(index + 1), name]),
    used.sheet ?? choices.sheet,
  );
  menus.name.show(listed, used.name_column);
  menus.surname.show(or(t('import.no_surname')), used.surname_column ?? 'none');
  menus.weight.show(
    or(t('import.no_weight')),
    used.weight_column ?? (refusal?.code === 'several_weights' ? '' : 'none'),
  );
  menus.id.show(or(t('import.no_id')), used.id_column ?? 'none');
  menus.separator.show(used.separator ? separators : [], used.separator);
  menus.encoding.show(
    encodings.map((name) => [name, name]),
    used.encoding,
  );
}
