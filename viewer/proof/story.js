// Tells what the records say happened: each draw with who was in, and the host's notes between.

import { roundDueMs } from './audit.js';
import { amount, hasWords, make, moment, paged, percent, say, table, unfold } from './parts.js';
import { receiptOf, seatsOf } from './questions.js';

/** @typedef {import('./audit.js').Entry} Entry */

/** Fields of a draw that the page shows in their own places. Any others are the host's statement. */
const PLACED = [
  'seq',
  'prev',
  'at',
  'type',
  'key',
  'picks',
  'refill',
  'lock',
  'signature',
  'game',
  'round',
  'for',
];
const STATEMENT_MAX = 300;
const NAMES_IN_A_LINE = 5;

/** @param {unknown} game */
export const gameName = (game) => (hasWords(`proof.game_${game}`) ? say(`proof.game_${game}`) : '');

/** @param {Entry} entry */
export const receiptTag = (entry) =>
  make('code.receipt', `#${entry.record.seq} · ${receiptOf(entry).match(/.{4}/g)?.join(' ')}`);

/** One line on a record. @param {Entry} entry */
export function gist({ record }) {
  if (record.type === 'note') return record.text;
  if (record.type === 'lock') {
    return say('proof.lock', {
      count: record.count,
      round: record.beacon,
      due: moment(roundDueMs(record.beacon)),
    });
  }
  if (record.type !== 'draw') return say(`proof.${record.type}_record`);
  const names = record.picks.slice(0, NAMES_IN_A_LINE).map((/** @type {any[]} */ pick) => pick[2]);
  return say('proof.picked', {
    names: names.join(', ') + (record.picks.length > NAMES_IN_A_LINE ? ', …' : ''),
  });
}

/** @param {import('./audit.js').Stand} stand */
function whoWasIn(stand) {
  const heads = ['name', 'weight', 'left', 'chance'].map((head) => say(`proof.head_${head}`));
  return table(heads, stand.items.length, (indexes) =>
    seatsOf(stand, indexes).map(({ label, weight, left, chance }) => [
      make(left > 0 ? 'bdi' : 'bdi.spent', label),
      amount(weight),
      left === Infinity ? '∞' : amount(left),
      percent(chance),
    ]),
  );
}

/** What the host says a draw's picks mean, or nothing. @param {Record<string, any>} record */
export function statement(record) {
  const said = Object.entries(record).filter(
    ([field, value]) => !PLACED.includes(field) && !(field === 'first_place' && value === 1),
  );
  const parts = said.map(([field, value]) => {
    const text = [value]
      .flat()
      .map((part) => (typeof part === 'string' ? part : JSON.stringify(part)))
      .join(', ')
      .slice(0, STATEMENT_MAX);
    if (hasWords(`proof.said_${field}_${text}`)) return say(`proof.said_${field}_${text}`);
    return hasWords(`proof.said_${field}`)
      ? say(`proof.said_${field}`, { value: text })
      : `${field}: ${text}`;
  });
  return parts.length > 0 && make('div.aside', say('proof.statement', { text: parts.join('; ') }));
}

/** @param {Entry} entry */
function drawCard(entry) {
  const { record, chances = [], stands = new Map() } = entry;
  const picks = make(record.picks.length > 1 ? 'ol.picks' : 'ol.picks.single');
  const more = paged(picks, record.picks.length, (indexes) =>
    indexes.map((i) =>
      make(
        'li',
        make('bdi', record.picks[i][2]),
        make('span', say('proof.chance', { chance: percent(chances[i]) })),
      ),
    ),
  );
  const person = typeof record.for === 'string' && say('proof.for', { name: record.for });
  const about = [gameName(record.game), person, entry.lock && say('proof.by_beacon'), moment(record.at)];
  const drums = [...stands.values()].map((stand, i) => {
    const count = stand.items.length;
    const summary =
      stands.size > 1 ? say('proof.drum_of', { number: i + 1, count }) : say('proof.who', { count });
    return unfold(summary, () => whoWasIn(stand));
  });
  const head = make('header', make('span.aside', about.filter(Boolean).join(' · ')), receiptTag(entry));
  return make('li.draw', head, picks, more, statement(record), ...drums);
}

/** @param {Entry} entry */
function remark(entry) {
  const hash = entry.record.type === 'lock' && make('code', entry.hash);
  return make(
    'li.remark',
    make('span.aside', `#${entry.record.seq} · ${moment(entry.record.at)}`),
    make('p', gist(entry)),
    hash,
  );
}

/** @param {Entry[]} entries */
export function story(entries) {
  const told = entries.filter(({ record }) => ['draw', 'note', 'lock'].includes(record.type));
  const list = make('ul.story');
  const more = paged(list, told.length, (indexes) =>
    indexes.map((i) => (told[i].stands ? drawCard : remark)(told[i])),
  );
  return make(
    'section',
    make('h2', say('proof.story')),
    make('p.aside', say('proof.story_help')),
    list,
    more,
  );
}
