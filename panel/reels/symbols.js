// The symbols in the preset editor: their looks, their pays, how many are on each reel, and their bonuses.

import { symbolName } from '../../overlays/reels/words.js';
import { h } from '../../overlays/shared/dom.js';
import { t } from '../../overlays/shared/texts.js';
import { button, field, row, setValue, toggle } from '../shared/controls.js';
import { group, numberList } from './fields.js';
import { withCount } from './strips.js';

/** @import { Draft } from '../editor/draft.js' */

const SYMBOLS_MAX = 32;
const STOPS_MAX = 300;
const SHORTEST_RUN = 2;
const NEW_BONUS = {
  pick: { count: 3, prizes: [5, 10, 25], wait: 20 },
  free_spins: { count: 3, spins: 10, multiplier: 2 },
};

/** Drops the keys that the symbol's kind and the machine's mode have no use for. @param {any} symbol @param {string} mode */
export function tidySymbol(symbol, mode) {
  if (symbol.kind !== 'scatter') Object.assign(symbol, { pick: null, free_spins: null });
  if (symbol.kind !== 'wild' || mode === 'ways') symbol.multiplier = null;
  if (symbol.kind === 'wild' && mode === 'ways') symbol.pays = null;
}

/** @param {Draft} draft @param {string} id @param {number} reel */
function countField(draft, id, reel) {
  const path = `strips.${reel}`;
  const input = h('input', { type: 'number', min: 0, max: STOPS_MAX });
  // Typing "12" passes through "1", which must not cost the strip its order.
  let before = draft.get(path);
  input.onfocus = () => (before = draft.get(path));
  input.oninput = () =>
    input.value &&
    input.validity.valid &&
    draft.set(path, withCount(before, id, Number(input.value), 7 * (reel + 1)));
  input.onblur = () => draft.refresh();
  draft.onChange(() =>
    setValue(input, draft.get(path).filter((/** @type {string} */ shown) => shown === id).length),
  );
  return field(String(reel + 1), input);
}

/** @param {Draft} draft @param {string} path @param {ReelsSymbol} symbol */
function payFields(draft, path, { kind, pays }) {
  if (kind === 'wild' && draft.values.mode === 'ways') return h('p', 'hint', t('reels.wild_help'));
  const usual = draft.values.strips
    .map((/** @type {unknown} */ _, /** @type {number} */ reel) => reel + 1)
    .slice(SHORTEST_RUN - 1);
  const lengths = [...new Set([...usual, ...Object.keys(pays ?? {}).map(Number)])].sort((a, b) => a - b);
  const fields = lengths.map((length) =>
    draft.number(`${path}.pays.${length}`, `× ${length}`, { min: 0, placeholder: '—' }),
  );
  return group(t(kind === 'scatter' ? 'reels.pays_scatter' : 'reels.pays'), fields);
}

/** @param {Draft} draft @param {string} path @param {'pick' | 'free_spins'} key @param {string} label @param {(path: string) => Child[]} fields */
function bonusFields(draft, path, key, label, fields) {
  const at = `${path}.${key}`;
  const on = toggle(
    label,
    (isOn) => (draft.set(at, isOn ? structuredClone(NEW_BONUS[key]) : null), draft.rebuild()),
  );
  on.set(Boolean(draft.get(at)));
  on.input.dataset.path = at;
  return h(
    'div',
    'stack reels-wide',
    on.element,
    draft.get(at) && row(draft.number(`${at}.count`, t('reels.scatters_needed'), { min: 1 }), fields(at)),
  );
}

/** @param {Draft} draft @param {string} path @param {ReelsSymbol} symbol */
function powerFields(draft, path, { kind }) {
  if (kind === 'wild')
    return (
      draft.values.mode === 'lines' &&
      draft.number(`${path}.multiplier`, t('reels.multiplier'), { min: 1, placeholder: 1 })
    );
  const pick = (/** @type {string} */ at) => [
    numberList(draft, `${at}.prizes`, t('reels.pick_prizes')),
    draft.number(`${at}.wait`, t('reels.pick_wait'), { min: 1 }),
  ];
  const free = (/** @type {string} */ at) => [
    draft.number(`${at}.spins`, t('reels.spins'), { min: 1 }),
    draft.number(`${at}.multiplier`, t('reels.multiplier'), { min: 1 }),
  ];
  return (
    kind === 'scatter' && [
      bonusFields(draft, path, 'pick', t('reels.pick_bonus'), pick),
      bonusFields(draft, path, 'free_spins', t('reels.free_spins'), free),
    ]
  );
}

/** @param {Draft} draft @param {ReelsSymbol} symbol @param {number} index */
function symbolRow(draft, symbol, index) {
  const { values } = draft;
  const path = `symbols.${index}`;
  const kind = draft.select(`${path}.kind`, t('reels.kind'), [
    ['plain', t('reels.kind_plain')],
    ['wild', t('reels.kind_wild')],
    ['scatter', t('reels.kind_scatter')],
  ]);
  kind.addEventListener('change', () => (tidySymbol(symbol, values.mode), draft.rebuild()));
  function remove() {
    values.symbols.splice(index, 1);
    values.strips = values.strips.map((/** @type {string[]} */ strip) => withCount(strip, symbol.id, 0));
    values.prizes = values.prizes.filter(
      (/** @type {{ symbol: string }} */ prize) => prize.symbol !== symbol.id,
    );
    draft.rebuild();
  }
  const element = h('div', { class: 'reels-symbol', role: 'group', 'aria-label': symbolName(symbol) });
  const name = draft.text(`${path}.name`, t('reels.name_of', { id: symbol.id }), { placeholder: symbol.id });
  const counts = values.strips.map((/** @type {unknown} */ _, /** @type {number} */ reel) =>
    countField(draft, symbol.id, reel),
  );
  const head = h(
    'div',
    'reels-head reels-wide',
    draft.art(path, t('panel.art'), element),
    name,
    kind,
    button(t('reels.remove'), remove, 'quiet'),
  );
  element.append(
    ...[
      head,
      payFields(draft, path, symbol),
      group(t('reels.on_reel'), counts),
      powerFields(draft, path, symbol),
    ]
      .flat()
      .filter((part) => part !== false),
  );
  return element;
}

/** @param {Draft} draft */
export function symbolRows(draft) {
  /** @type {{ symbols: ReelsSymbol[], strips: string[][] }} */
  const values = draft.values;
  function add() {
    let number = values.symbols.length + 1;
    while (values.symbols.some(({ id }) => id === `symbol${number}`)) number++;
    const id = `symbol${number}`;
    values.symbols.push({ id, kind: 'plain' });
    values.strips = values.strips.map((strip, reel) => withCount(strip, id, 1, 5 * (reel + number)));
    draft.rebuild();
  }
  const more = button(t('reels.add_symbol'), add, { disabled: values.symbols.length >= SYMBOLS_MAX });
  return [
    h(
      'div',
      {},
      values.symbols.map((symbol, index) => symbolRow(draft, symbol, index)),
    ),
    row(more),
  ];
}
