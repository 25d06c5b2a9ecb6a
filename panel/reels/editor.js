// The reels' preset editor. The server counts the return and the hit rate of the draft as it is typed.

import { fixed, hitRate, oneIn, symbolName } from '../../overlays/reels/words.js';
import { fill, h } from '../../overlays/shared/dom.js';
import { t } from '../../overlays/shared/texts.js';
import { button, field, fold, hint, row, select } from '../shared/controls.js';
import * as texts from '../../overlays/shared/texts.js';
import { actionsField } from '../actions/field.js';
import { listField, numberList, numbersIn } from './fields.js';
import { symbolRows, tidySymbol } from './symbols.js';

/** @import { Draft } from '../editor/draft.js' */

const REELS = [3, 4, 5, 6, 7];
const ROWS = [3, 4, 5];
const LINE_SETS = [9, 20, 25, 50];
const DEFAULT_COST = 25;
const PRIZES_MAX = 12;

/** @param {string} label @param {string} value */
const figure = (label, value) => h('div', {}, h('dt', {}, label), h('dd', {}, value));

/** The two main figures stay in sight while the fields scroll. @param {Draft} draft */
function figures(draft) {
  const main = h('dl', 'reels-figures reels-figures-main');
  const parts = h('dl', 'reels-figures');
  draft.onCheck((/** @type {ReelsFigures | null} */ check) => {
    const share = (/** @type {number | undefined} */ value) =>
      value === undefined ? '—' : `${fixed(value, 3, texts)}%`;
    const hits = figure(
      t(check?.hit_exact === false ? 'reels.hit_estimate' : 'reels.hit_exact'),
      check ? hitRate(check, 3, texts) : '—',
    );
    const bonus = (/** @type {number | undefined} */ value, chance = 0) =>
      chance ? `${share(value)} · ${oneIn(chance, false, texts)}` : share(value);
    fill(main, figure(t('reels.return_exact'), share(check?.total_percent)), hits);
    fill(
      parts,
      figure(t('reels.regular'), share(check?.regular_percent)),
      figure(t('reels.scatters'), share(check?.scatter_percent)),
      figure(t('reels.pick_bonus'), bonus(check?.bonus_percent, check?.pick_chance_percent)),
      figure(t('reels.free_spins'), bonus(check?.free_spins_percent, check?.free_spins_chance_percent)),
    );
  });
  draft.pinned.append(main);
  return parts;
}

/** A choice that changes which fields there are. @param {Draft} draft @param {string} path @param {string} label @param {[string, string][]} options @param {unknown} chosen @param {(value: string) => void} apply */
function shapeField(draft, path, label, options, chosen, apply) {
  const menu = select(options, (value) => (apply(value), draft.rebuild()));
  menu.value = String(chosen);
  menu.dataset.path = path;
  return field(label, menu);
}

/** @param {number[]} numbers @returns {[string, string][]} */
const numbered = (numbers) => numbers.map((number) => [String(number), String(number)]);

/** A new reel copies the last one, and pays for runs that no longer fit go. @param {any} values @param {number} reels */
function setReels(values, reels) {
  const resized = (/** @type {any[]} */ list) =>
    Array.from({ length: reels }, (_, reel) => structuredClone(list[Math.min(reel, list.length - 1)]));
  values.strips = resized(values.strips);
  if (Array.isArray(values.lines)) values.lines = values.lines.map(resized);
  for (const { kind, pays } of values.symbols) {
    for (const length of Object.keys(pays ?? {}))
      if (kind !== 'scatter' && Number(length) > reels) delete pays[length];
  }
}

/** @param {any} values @param {string} way `ways`, `own`, or the size of a bundled set. */
function setWay(values, way) {
  const straight = Array.from({ length: values.rows }, (_, line) => values.strips.map(() => line));
  if (way === 'ways') Object.assign(values, { mode: 'ways', cost: DEFAULT_COST, lines: null });
  else Object.assign(values, { mode: 'lines', cost: null, lines: way === 'own' ? straight : Number(way) });
  for (const symbol of values.symbols) tidySymbol(symbol, values.mode);
}

/** @param {Draft} draft */
function machineFields(draft) {
  const { values } = draft;
  const way = values.mode === 'ways' ? 'ways' : Array.isArray(values.lines) ? 'own' : values.lines;
  /** @type {[string, string][]} */
  const sets = LINE_SETS.map((count) => [String(count), t('reels.lines', { count })]);
  const lines = {
    read: (/** @type {string} */ text) =>
      text
        .split('\n')
        .map(numbersIn)
        .filter((line) => line.length),
    write: (/** @type {number[][]} */ list) => list.map((line) => line.join(' ')).join('\n'),
  };
  return [
    row(
      shapeField(draft, 'strips', t('reels.reels'), numbered(REELS), values.strips.length, (reels) =>
        setReels(values, Number(reels)),
      ),
      shapeField(
        draft,
        'rows',
        t('reels.rows'),
        numbered(ROWS),
        values.rows,
        (rows) => (values.rows = Number(rows)),
      ),
      shapeField(
        draft,
        'mode',
        t('reels.mode'),
        [['ways', t('reels.mode_ways')], ...sets, ['own', t('reels.mode_own')]],
        way,
        (chosen) => setWay(values, chosen),
      ),
      way === 'ways' && draft.number('cost', t('reels.cost'), { min: 1, placeholder: DEFAULT_COST }),
      numberList(draft, 'bets', t('reels.bets')),
      draft.number('coins', t('reels.starting_coins'), { min: 1 }),
    ),
    way === 'own' &&
      listField(draft, 'lines', t('reels.mode_own'), { ...lines, rows: 6, help: t('reels.lines_help') }),
  ];
}

/** @param {Draft} draft */
function stripFields(draft) {
  const format = {
    read: (/** @type {string} */ text) =>
      text
        .split(/[,\n]/)
        .map((id) => id.trim())
        .filter(Boolean),
    write: (/** @type {string[]} */ strip) => strip.join(', '),
    rows: 4,
  };
  const fields = Object.keys(draft.values.strips).map((reel) =>
    listField(draft, `strips.${reel}`, t('reels.reel', { number: Number(reel) + 1 }), format),
  );
  return h(
    'details',
    {},
    h('summary', {}, t('reels.strips')),
    h('div', 'stack', hint(t('reels.strips_help')), fields),
  );
}

/** @param {Draft} draft */
function prizeRows(draft) {
  /** @type {{ prizes: object[], symbols: ReelsSymbol[] }} */
  const { prizes, symbols } = draft.values;
  const rows = prizes.map((_, index) =>
    h(
      'div',
      'row reels-prize-row',
      draft.text(`prizes.${index}.name`, t('reels.prize_name')),
      draft.select(
        `prizes.${index}.symbol`,
        t('reels.symbol'),
        symbols.map((symbol) => [symbol.id, symbolName(symbol)]),
      ),
      draft.number(`prizes.${index}.length`, t('reels.prize_length'), { min: 1 }),
      draft.number(`prizes.${index}.quantity`, t('reels.prize_quantity'), {
        min: 1,
        max: 999,
        placeholder: '∞',
      }),
      actionsField(draft, `prizes.${index}`),
      button(t('reels.remove'), () => (prizes.splice(index, 1), draft.rebuild()), 'quiet'),
    ),
  );
  function add() {
    const symbol = symbols.find(({ pays }) => pays) ?? symbols[0];
    prizes.push({
      name: t('reels.prize_new'),
      symbol: symbol?.id,
      length: draft.values.strips.length,
      quantity: 1,
    });
    draft.rebuild();
  }
  return [
    hint(t('reels.prizes_help')),
    rows,
    row(button(t('reels.add_prize'), add, { disabled: prizes.length >= PRIZES_MAX })),
  ];
}

/** A prize machine needs only its prizes, so the rest is folded. @param {Draft} draft */
export function reelsEditor(draft) {
  return [
    h('h3', {}, t('reels.prizes')),
    prizeRows(draft),
    fold(t('reels.symbols'), symbolRows(draft), stripFields(draft)),
    fold(t('reels.machine'), machineFields(draft)),
    fold(t('reels.return_parts'), figures(draft), hint(t('reels.return_help'))),
    hint(t('reels.no_value')),
  ];
}
