// The odds table that every game fills with its own rows.

import { art } from './art.js';
import { t } from './audience.js';
import { changed, fill, h } from './dom.js';
import { fitText } from './fit.js';

const ODDS_WIDTH = 720;
/** A longer figure is set smaller, to leave the name its room. */
const FIGURE_MAX = 6;

/**
 * @typedef {object} OddsRow
 * @property {string} name
 * @property {Art} [art]
 * @property {Child[]} values One for each column after the name. The last stands out.
 * @property {number} [weight] Rows of one weight have one chance, however each is rounded.
 * @property {number} [share] The length of the row's bar, from 0 to 1.
 * @property {'out' | 'blank'} [state]
 *
 * @typedef {object} Odds
 * @property {string} title
 * @property {string[]} columns Headings, the name's first.
 * @property {OddsRow[]} rows
 * @property {[string, string][]} [totals] Label and value.
 * @property {string} [note]
 */

/**
 * Makes a game's odds part from a function of its view. The table is redrawn only when it differs.
 * @template V @param {(view: V) => Odds} describe @returns {Part<V>}
 */
export function oddsPart(describe, width = ODDS_WIDTH) {
  return {
    width,
    saysSomething: (view) =>
      new Set(describe(view).rows.map((row) => row.weight ?? row.values.at(-1))).size > 1,
    mount(root) {
      const sheet = root.appendChild(h('div', 'gd-sheet'));
      return {
        update(view) {
          const odds = describe(view);
          if (changed(sheet, odds)) fill(sheet, oddsTable(odds));
        },
      };
    },
  };
}

/** The contents of a `.gd-sheet`. @param {Odds} odds */
export function oddsTable({ title, columns, rows, totals = [], note }) {
  const head = h(
    'thead',
    {},
    h(
      'tr',
      {},
      columns.map((text) => h('th', { scope: 'col' }, text)),
    ),
  );
  const hasArt = rows.some((row) => row.art?.emoji || row.art?.picture);
  return [
    fitText(h('div', 'gd-heading gd-display'), title),
    rows.length > 0 &&
      h(
        'table',
        'gd-table',
        head,
        h(
          'tbody',
          {},
          rows.map((row) => oddsRow(row, hasArt)),
        ),
      ),
    totals.map(([label, value]) => h('div', 'gd-plate gd-total', h('span', {}, label), h('b', {}, value))),
    note && h('div', 'gd-note', note),
    isRoundedUnevenly(rows) && h('div', 'gd-note', t('overlay.odds_rounded')),
  ];
}

/** Chances are rounded so that they add up to 100%, which can set two equal ones a tenth apart. @param {OddsRow[]} rows */
function isRoundedUnevenly(rows) {
  const weighted = rows.filter((row) => row.weight !== undefined);
  return weighted.some((row) =>
    weighted.some((other) => other.weight === row.weight && other.values.at(-1) !== row.values.at(-1)),
  );
}

/** @param {OddsRow} row @param {boolean} hasArt */
function oddsRow(row, hasArt) {
  const bar = row.share !== undefined && h('div', 'gd-bar', h('i', { style: `width:${row.share * 100}%` }));
  const name = h('div', 'gd-row-name', fitText(h('div'), row.name, 0.7), bar);
  const icon = hasArt && ((row.art && art(row.art)) || h('span', 'gd-art'));
  return h(
    'tr',
    { 'data-state': row.state },
    h('th', { scope: 'row' }, h('div', 'gd-row-head', icon, name)),
    row.values.map((value) =>
      h('td', typeof value === 'string' && value.length > FIGURE_MAX ? 'gd-long' : '', value),
    ),
  );
}
