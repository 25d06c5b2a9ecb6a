// The results as screens of tiles. A list that is too long for one screen becomes several.

import { art } from '../shared/art.js';
import { h } from '../shared/dom.js';
import { fitText } from '../shared/fit.js';
import { number, t } from '../shared/audience.js';
import { ifMixed, platformMark } from '../shared/platforms.js';
import { avatar } from './avatar.js';
import { sharedPrize } from './captions.js';

export const ROWS_MAX = 8;
const TEAMS_PER_SCREEN = 3;
const COLOURS = 5;

/** Splits a list into as few parts as hold `max` each, all about as long. @template T @param {T[]} list @param {number} max */
function split(list, max) {
  const size = Math.ceil(list.length / Math.ceil(list.length / max));
  return Array.from({ length: Math.ceil(list.length / size) || 0 }, (_, part) =>
    list.slice(part * size, (part + 1) * size),
  );
}

/** @param {PickerRow[]} rows @returns {[number | undefined, string[]][]} */
function byGroup(rows) {
  const groups = new Map();
  for (const { group, name } of rows) groups.set(group, [...(groups.get(group) ?? []), name]);
  return [...groups];
}

/** @param {string} text */
const nameBox = (text) => fitText(h('div', 'picker-name'), text, 0.58);

/** @param {string} text */
const aside = (text) => fitText(h('div', 'picker-aside'), text, 0.55);

/** @param {number} value */
const badge = (value) => h('div', 'picker-badge', number(value));

/** @param {number} index */
const tint = (index) => `--gd-tint:var(--gd-colour-${(index % COLOURS) + 1})`;

/** Tiles in columns, sized to fill the window. @param {HTMLElement[]} tiles */
function grid(tiles, columns = 1, rowsMin = 4) {
  const rows = Math.ceil(tiles.length / columns);
  const style = `--columns:${columns};--rows:${rows};--room:${Math.max(rows, rowsMin)}`;
  return h('div', { class: 'picker-grid', style }, tiles);
}

/** @param {PickerWinner} winner @param {import('./avatar.js').Colours} colours @param {Child} mark */
function winnerCard(winner, colours, mark) {
  const { name } = winner;
  const rays = h('div', 'gd-burst picker-burst', h('div', 'gd-rays'));
  const label = h('div', 'picker-crown gd-chip', t('picker.winner'));
  const pictures = h('div', 'picker-trophy', avatar(name, colours), art(winner) ?? art({ emoji: '🏆' }));
  const box = fitText(h('div', 'picker-champion gd-display'), name, 0.4);
  return h(
    'div',
    { class: 'picker-card gd-tile', 'data-state': 'on', 'data-won': true },
    rays,
    label,
    pictures,
    box,
    mark,
  );
}

/** The winners of the latest draw, lit among the round's others. @param {PickerView} view @param {PickerShow} show */
export function winnerScreens(view, { detail, results, count }) {
  const { winners } = view;
  const markOf = (/** @type {number} */ place) =>
    platformMark(ifMixed(view, winners.find((winner) => winner.place === place)?.platform));
  const first = detail.kind === 'winners' ? (detail.spins[0].place ?? 1) : 1;
  const isNew = (/** @type {{ place: number }} */ { place }) => place >= first && place < first + count;
  const row = (/** @type {Pick<PickerWinner, 'place' | 'name' | 'prize'>} */ winner, isShared = false) => {
    const attributes = { class: 'gd-tile', 'data-state': isNew(winner) && 'on', 'data-won': isNew(winner) };
    return h(
      'div',
      attributes,
      winner.prize ? avatar(winner.name, detail.colours ?? {}) : badge(winner.place),
      nameBox(winner.name),
      winner.prize && !isShared && aside(winner.prize),
      markOf(winner.place),
    );
  };
  if (count > 1 && detail.kind === 'winners') {
    const shown = results.map(({ name, prize = null }, index) => ({ name, place: first + index, prize }));
    // The line under the window names a prize that all of them get.
    const isShared = Boolean(sharedPrize(results));
    const columns = shown.length > ROWS_MAX && (isShared || !shown.some((winner) => winner.prize)) ? 2 : 1;
    const tiles = shown.map((winner) => row(winner, isShared));
    return split(tiles, (isShared ? ROWS_MAX + 2 : ROWS_MAX) * columns).map((part) => grid(part, columns));
  }
  const spun = /** @type {PickerWinner} */ ({ ...detail.spins[0], name: results[0].name });
  const others = winners.filter((winner) => winner.place !== first).slice(-3);
  const card = winnerCard(detail.kind === 'winners' ? spun : winners[0], detail.colours ?? {}, markOf(first));
  const rows = others.map((winner) => row(winner));
  return [h('div', 'picker-podium', card, rows.length > 0 && grid(rows, 1, ROWS_MAX))];
}

/** @param {[number | undefined, string[]]} team */
function teamColumn([group = 1, names], /** @type {number} */ rows) {
  const heading = h('div', 'picker-team-name gd-display gd-chip', t('picker.team', { number: group }));
  const members = grid(
    names.map((name) => h('div', 'gd-tile', nameBox(name))),
    1,
    rows,
  );
  return h('div', { class: 'picker-team', style: tint(group - 1) }, heading, members);
}

/** @param {PickerRow[]} board */
function teamScreens(board) {
  const teams = byGroup(board);
  return split(teams, TEAMS_PER_SCREEN).flatMap((side) => {
    const parts = split(side[0][1], ROWS_MAX + 2);
    const size = parts[0].length;
    return parts.map((_, part) => {
      const columns = side.map(([group, names]) =>
        teamColumn([group, names.slice(part * size, (part + 1) * size)], Math.max(size, 4)),
      );
      return h('div', 'picker-teams', columns);
    });
  });
}

/** @param {PickerView} view */
export function arrangementScreens({ mode, board, places }) {
  if (mode === 'teams') return teamScreens(board);
  if (mode === 'pairs') {
    const pair = (/** @type {[number | undefined, string[]]} */ [group, [one, other]]) =>
      h(
        'div',
        { class: 'gd-tile picker-pair', style: group && tint(group - 1) },
        nameBox(one),
        group ? [h('div', 'picker-badge', '+'), nameBox(other)] : aside(t('picker.bye')),
      );
    return split(byGroup(board).map(pair), ROWS_MAX).map((part) => grid(part));
  }
  const tiles = board.map(({ name, task }, index) =>
    h(
      'div',
      { class: 'gd-tile', 'data-state': !task && index === 0 && 'on' },
      task ? aside(task) : badge(index + 1),
      nameBox(name),
    ),
  );
  const columns = mode === 'order' && places > ROWS_MAX ? 2 : 1;
  return split(tiles, (ROWS_MAX + columns) * columns).map((part) => grid(part, columns));
}

/** Everyone still in an elimination. Those who are out stay in their seats only while there is room. @param {PickerFinalist[]} field */
export function fieldScreen(field) {
  const left = field.filter((finalist) => !finalist.out).length;
  // Reseating only now and then lets a viewer keep an eye on their own name.
  const seats = [12, 20, 36, 60, Infinity].find((size) => size > left) ?? Infinity;
  const shown = field.filter(({ out }) => !out || out <= seats);
  const columns = 1 + [5, 20, 36, 60].filter((size) => shown.length > size).length;
  const tile = (/** @type {PickerFinalist} */ { name, out }) =>
    h(
      'div',
      { class: 'gd-tile', 'data-state': out && 'out', 'data-just-out': out === left + 1 },
      nameBox(name),
    );
  const screen = grid(shown.map(tile), columns);
  screen.classList.add('picker-field');
  return screen;
}
