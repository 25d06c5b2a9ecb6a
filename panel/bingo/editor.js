// A bingo preset's fields: its stages, each with a named pattern or one drawn cell by cell.

import { fill, h } from '../../overlays/shared/dom.js';
import { number, t } from '../../overlays/shared/texts.js';
import { shape } from '../../overlays/bingo/pieces.js';
import { actionsField } from '../actions/field.js';
import { attempt, get } from '../shared/api.js';
import { button, field, hint, row, select } from '../shared/controls.js';

/** @import { Draft } from '../editor/draft.js' */
/** @typedef {{ id: string, name: string, shapes: string[] }} Named */
/** @typedef {{ pattern?: string | null, shape?: string[] | null, name?: string | null, prize?: string | null }} Stage */

const STAGES_MAX = 12;
const FREE_CELL = 12;
const OWN = '';

/** The named patterns by number of balls, once they have been fetched. @type {Record<string, Named[]> | undefined} */
let catalogue;

/** @param {string} cells */
const inRows = (cells) => cells.match(/.{5}/g) ?? [];

/** A grid to draw on. The first stroke turns a named pattern into the host's own. @param {Stage} stage @param {string} cells @param {() => void} onDraw */
function canvas(stage, cells, onDraw) {
  const marks = [...cells];
  const cell = (/** @type {string} */ mark, /** @type {number} */ index) => {
    const label = t('bingo.cell', { letter: t('bingo.letters')[index % 5], row: Math.floor(index / 5) + 1 });
    const element = h('button', {
      type: 'button',
      'aria-label': label,
      'aria-pressed': String(mark === '#'),
    });
    element.onclick = () => {
      marks[index] = marks[index] === '#' ? '.' : '#';
      element.setAttribute('aria-pressed', String(marks[index] === '#'));
      Object.assign(stage, { pattern: null, shape: inRows(marks.join('')) });
      onDraw();
    };
    return index === FREE_CELL ? h('span', {}, '★') : element;
  };
  return h(
    'div',
    { class: 'bingo-canvas', role: 'group', 'aria-label': t('bingo.draw_shape') },
    marks.map(cell),
  );
}

/** @param {Draft} draft @param {number} index */
function stageButtons(draft, index) {
  const { stages } = draft.values;
  const edit = (
    /** @type {string} */ sign,
    /** @type {string} */ label,
    /** @type {boolean} */ disabled,
    /** @type {() => void} */ change,
  ) => button(sign, () => (change(), draft.rebuild()), { 'aria-label': label, title: label, disabled });
  const moveTo = (/** @type {number} */ place) => () => stages.splice(place, 0, ...stages.splice(index, 1));
  return row(
    edit('↑', t('bingo.move_up'), index === 0, moveTo(index - 1)),
    edit('↓', t('bingo.move_down'), index === stages.length - 1, moveTo(index + 1)),
    edit('×', t('bingo.remove_stage'), stages.length === 1, () => stages.splice(index, 1)),
  );
}

/** @param {Draft} draft @param {Named[]} named @param {number} index */
function stageRow(draft, named, index) {
  const [path, canDraw] = [`stages.${index}`, draft.values.balls === 75];
  /** @type {Stage} */
  const stage = draft.get(path);
  const cells = stage.shape?.join('') ?? named.find(({ id }) => id === stage.pattern)?.shapes[0] ?? '';
  const options = [...named, ...(canDraw ? [{ id: OWN, name: t('bingo.pattern_shape') }] : [])];
  const menu = select(
    options.map(({ id, name }) => [id, name]),
    (id) => {
      Object.assign(stage, { pattern: id || null, shape: id ? null : inRows('.'.repeat(25)) });
      draft.rebuild();
    },
  );
  menu.value = stage.pattern ?? OWN;
  menu.dataset.path = `${path}.shape`;
  const mean = hint();
  draft.onCheck((check) => {
    const calls = check?.stages[index]?.mean_calls;
    mean.textContent = calls ? t('bingo.mean', { calls: number(Math.round(calls * 10) / 10) }) : '';
  });
  const picture = canDraw ? canvas(stage, cells, () => ((menu.value = OWN), draft.changed())) : shape(cells);
  const title = t('bingo.stage_number', { stage: index + 1 });
  const texts = row(
    field(title, menu),
    draft.text(`${path}.prize`, t('bingo.prize')),
    draft.text(`${path}.name`, t('bingo.stage_name')),
    actionsField(draft, path, 'prize'),
  );
  return h(
    'div',
    { class: 'bingo-stage-row', role: 'group', 'aria-label': title },
    picture,
    h('div', 'stack', texts, mean, stageButtons(draft, index)),
  );
}

/** Keeps the prizes, and gives each stage a pattern that this kind of bingo has. @param {Draft} draft @param {Named[]} named */
function fitStages(draft, named) {
  const whole = named[named.length - 1].id;
  /** @type {Stage[]} */
  const stages = draft.values.stages;
  stages.forEach((stage, index) => {
    if (named.some(({ id }) => id === stage.pattern)) return;
    Object.assign(stage, {
      pattern: index === stages.length - 1 ? whole : named[Math.min(index, 1)].id,
      shape: null,
      name: null,
    });
  });
  draft.rebuild();
}

/** @param {Draft} draft @param {Record<string, Named[]>} patterns */
function fields(draft, patterns) {
  const { balls, stages } = draft.values;
  const kind = draft.select('balls', t('bingo.kind'), [
    [75, t('bingo.kind_75')],
    [90, t('bingo.kind_90')],
  ]);
  kind.addEventListener('change', () => fitStages(draft, patterns[draft.values.balls]));
  const add = () => (
    stages.push({ pattern: patterns[balls][patterns[balls].length - 1].id }),
    draft.rebuild()
  );
  return [
    kind,
    hint(balls === 75 && `${t('bingo.draw_help')} `, t('bingo.editor_help')),
    stages.map((/** @type {Stage} */ _, /** @type {number} */ index) =>
      stageRow(draft, patterns[balls], index),
    ),
    row(button(t('bingo.add_stage'), add, { disabled: stages.length >= STAGES_MAX })),
    draft.toggle('closest', t('bingo.option_closest'), true),
    draft.toggle('claims', t('bingo.option_claims')),
    balls === 90 && draft.toggle('nicknames', t('bingo.option_nicknames'), true),
  ];
}

/** @param {Draft} draft */
export function bingoEditor(draft) {
  if (catalogue) return fields(draft, catalogue);
  const box = h('div', 'stack');
  // The check that came while the patterns were on their way is kept for the rows.
  /** @type {unknown} */
  let lastCheck;
  draft.onCheck((check) => (lastCheck = check));
  attempt(async () => {
    const patterns = await get('/api/bingo/patterns');
    catalogue = patterns;
    fill(box, fields(draft, patterns));
    draft.checked(lastCheck);
  });
  return box;
}
