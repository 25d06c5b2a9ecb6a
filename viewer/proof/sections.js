// The parts of the page that judge: the verdict, the viewer's own checks, and what was and was not proved.

import { roundDueMs } from './audit.js';
import { amount, make, moment, paged, percent, question, say } from './parts.js';
import { findName, matchReceipt } from './questions.js';
import { gist, receiptTag, statement } from './story.js';

/** @typedef {import('./audit.js').Entry} Entry */

const SIGHTINGS_MAX = 30;
const BEACON_URL =
  'https://api.drand.sh/52db9ba70e0cc0f6eaf7803dd07447a1f5477735fd3f661792ba94600c84e971/public/';

/** @param {"pass" | "open" | "fail"} verdict @param {string} heading @param {(Node | false)[]} details */
function banner(verdict, heading, ...details) {
  const section = make('section.verdict', make('h2', heading), ...details);
  section.dataset.verdict = verdict;
  return section;
}

/** @param {import('./audit.js').Failure} failure */
export function failed({ seq, line, key, args }) {
  const heading = line > 1 ? say('proof.fails_at', { seq, line }) : say('proof.fails');
  return banner('fail', heading, make('p', say(`verify.${key}`, args)));
}

/** @param {import('./audit.js').Findings} findings Those of the whole file.
 * @param {number} draws Those of the round that is shown.
 * @param {number} uncompared Its beacon draws whose signature the viewer has yet to compare. */
export function passed({ entries, notices }, draws, uncompared) {
  const retries = notices.filter(({ kind }) => kind !== 'restart').length;
  const last = entries[entries.length - 1];
  const lastDraw = entries.findLast(({ stands }) => stands);
  const covers = say('proof.covers', { first: entries[0].record.seq, last: last.record.seq });
  return banner(
    uncompared > 0 || draws === 0 ? 'open' : 'pass',
    say(draws === 0 ? 'proof.no_draws' : uncompared > 0 ? 'proof.passes_so_far' : 'proof.passes'),
    draws > 0 && make('p', say('proof.replayed', { count: draws })),
    uncompared > 0 && make('p', say('proof.uncompared', { count: uncompared })),
    retries > 0 && make('p', say('proof.see_notices', { count: retries })),
    make(
      'p.aside',
      `${covers} `,
      lastDraw && `${say('proof.last_receipt')} `,
      lastDraw && receiptTag(lastDraw),
    ),
  );
}

/** @param {import('./questions.js').Sighting} sighting */
function sightingLine({ entry, seat, place, winner }) {
  const seq = entry.record.seq;
  if (winner) return make('li.good', make('b', make('bdi', winner)), `: ${say('proof.was_last', { seq })}`);
  if (!seat) {
    const person = entry.stands && `${say('proof.for', { name: entry.record.for })} · `;
    return make('li', `#${seq} · `, person, gist(entry));
  }
  const odds = say('proof.was_in', { seq, weight: amount(seat.weight), chance: percent(seat.chance) });
  const outcome = place ? say('proof.was_picked', { place }) : say('proof.not_picked');
  const text = seat.left > 0 ? `${odds} ${outcome}` : say('proof.was_out', { seq });
  return make(
    'li',
    make('b', make('bdi', seat.label)),
    `: ${text}`,
    Boolean(place) && statement(entry.record),
  );
}

/** @param {Entry[]} entries The whole file. @param {Entry[]} shown Those of the round that is shown. */
export function ownChecks(entries, shown) {
  const name = question(say('proof.find_name'), say('proof.find_name_hint'), (typed) => {
    const found = findName(shown, typed, SIGHTINGS_MAX + 1);
    if (found.length === 0) return [make('p', say('proof.name_absent'))];
    const list = make('ul', ...found.slice(0, SIGHTINGS_MAX).map(sightingLine));
    return found.length > SIGHTINGS_MAX ? [list, make('p.aside', say('proof.name_more'))] : [list];
  });
  const receipt = question(say('proof.match_receipt'), say('proof.match_receipt_hint'), (typed) => {
    const { verdict, entry } = matchReceipt(entries, typed);
    const tone = { short: 'aside', match: 'good', differs: 'bad', absent: 'bad' }[verdict];
    const line = make(`p.${tone}`, say(`proof.receipt_${verdict}`, { seq: entry?.record.seq ?? 0 }));
    return entry ? [line, make('p', receiptTag(entry), ' ', gist(entry))] : [line];
  });
  name.id = 'name';
  receipt.id = 'receipt';
  return make('section.checks', name, receipt);
}

/** @param {Entry} draw @param {(same: boolean) => void} compared */
function beaconCheck({ record, lock }, compared) {
  const round = lock?.record.beacon;
  const link = Object.assign(make('a', say('proof.beacon_link', { round })), {
    href: BEACON_URL + round,
    target: '_blank',
    rel: 'noreferrer',
  });
  const paste = question(say('proof.beacon_paste'), '', (typed) => {
    const same = typed.toLowerCase().replace(/\s/g, '').includes(record.signature);
    return [make(same ? 'p.good' : 'p.bad', say(same ? 'proof.beacon_same' : 'proof.beacon_differs'))];
  });
  paste.addEventListener('input', () => compared(paste.querySelector('.good') !== null));
  const seen = say('proof.beacon_lock', { seq: record.seq, due: moment(roundDueMs(round)) });
  const signature = [make('p', say('proof.beacon_signature'), ' ', link), make('code', record.signature)];
  return make('li', make('p', seen), make('code', lock?.hash), ...signature, paste);
}

/** @param {Entry[]} draws Beacon draws. @param {(draw: Entry, same: boolean) => void} compared */
export function beaconChecks(draws, compared) {
  const list = make('ul.beacons');
  const more = paged(list, draws.length, (indexes) =>
    indexes.map((i) => beaconCheck(draws[i], (same) => compared(draws[i], same))),
  );
  return make('section', make('h2', say('proof.beacons')), make('p', say('proof.beacons_help')), list, more);
}

/** @param {import('./audit.js').Notice[]} notices */
export function worthKnowing(notices) {
  const list = make('ul.notices');
  const more = paged(list, notices.length, (indexes) =>
    indexes.map((i) => make('li', `#${notices[i].seq} · `, say(`verify.${notices[i].key}`, notices[i].args))),
  );
  const none = notices.length === 0 && make('p', say('proof.no_notices'));
  return make('section', make('h2', say('proof.notices')), none || list, more);
}

/** @param {boolean} hasBeacon Whether the file has a beacon draw. */
export function limits(hasBeacon) {
  /** @param {string} heading @param {(string | false)[]} keys */
  const part = (heading, keys) => [
    make('h2', say(`proof.${heading}`)),
    make('ul', ...keys.map((key) => key && make('li', say(`proof.${heading}_${key}`)))),
  ];
  return make(
    'section',
    ...part('checked', ['links', 'keys', 'picks', hasBeacon && 'locks']),
    ...part('unchecked', [hasBeacon && 'signature', 'host', 'meaning', 'end', 'page']),
  );
}
