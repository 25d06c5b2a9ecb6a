// The page itself: checks the records that it carries, or a file that is dropped on it, and lays out
// what it finds. Nothing is sent anywhere.

import { auditLedger } from './audit.js';
import { button, given, make, moment, say } from './parts.js';
import { beaconChecks, failed, limits, ownChecks, passed, worthKnowing } from './sections.js';
import { gameName, story } from './story.js';
import { unpackRecords } from './unpack.js';

/** @typedef {{ name: string, file: Blob, round: number | null, findings?: import('./audit.js').Findings }} Subject */

/** @type {Subject | null} */
let subject = null;

/** @param {string} name @param {Blob} file @param {number | null} round */
async function examine(name, file, round) {
  /** @type {Subject} */
  const mine = { name, file, round };
  subject = mine;
  render();
  mine.findings = await auditLedger(file);
  // Another file may have been dropped meanwhile.
  if (subject === mine) render();
}

/** The records inside a proof, so that a viewer need not trust the verifier that came with them.
 * @param {File} file */
async function recordsIn(file) {
  if (!/^\s*<!doctype html/i.test(await file.slice(0, 64).text())) return file;
  const records = /^<pre id="records" hidden>([^<]*)</m.exec(await file.text())?.[1];
  return records ? unpackRecords(records.replaceAll('&lt;', '<').replaceAll('&amp;', '&')) : file;
}

/** @param {File | undefined} file */
async function examineFile(file) {
  if (file) await examine(file.name, await recordsIn(file).catch(() => file), null);
}

/** @param {Subject} shown @param {import('./audit.js').Entry[]} entries */
function roundChooser(shown, entries) {
  const select = make('select', new Option(say('proof.all_rounds'), ''));
  const listed = new Set();
  for (const { record } of entries) {
    if (record.type !== 'draw' || !Number.isInteger(record.round) || listed.has(record.round)) continue;
    listed.add(record.round);
    const name = [say('proof.round', { round: record.round }), gameName(record.game), moment(record.at)];
    select.add(
      new Option(name.filter(Boolean).join(' · '), record.round, false, record.round === shown.round),
    );
  }
  select.onchange = () => {
    shown.round = select.value ? Number(select.value) : null;
    render();
    document.querySelector('select')?.focus();
  };
  return listed.size > 1 && make('label.rounds', say('proof.show'), select);
}

/** @param {Subject} shown */
function report(shown) {
  const { findings } = shown;
  if (!findings) return [make('p', say('proof.checking'))];
  const { entries, notices, failure } = findings;
  if (failure) return [failed(failure)];

  const inRound = entries.filter(({ record }) => shown.round === null || record.round === shown.round);
  const draws = inRound.filter(({ stands }) => stands);
  const byBeacon = draws.filter(({ lock }) => lock);
  const uncompared = new Set(byBeacon);
  const verdict = make('div', passed(findings, draws.length, uncompared.size));
  /** @param {import('./audit.js').Entry} draw @param {boolean} same */
  const compared = (draw, same) => {
    uncompared[same ? 'delete' : 'add'](draw);
    verdict.replaceChildren(passed(findings, draws.length, uncompared.size));
  };
  return [
    verdict,
    roundChooser(shown, entries),
    ownChecks(entries, inRound),
    byBeacon.length > 0 && beaconChecks(byBeacon, compared),
    worthKnowing(notices),
    story(inRound),
    limits(entries.some(({ lock }) => lock)),
  ];
}

/** @param {Blob} file */
function saveRecords(file) {
  const href = URL.createObjectURL(file);
  Object.assign(make('a'), { href, download: 'ledger.jsonl' }).click();
}

function dropZone() {
  const input = Object.assign(make('input'), {
    type: 'file',
    hidden: true,
    onchange: () => examineFile(input.files[0]),
  });
  const records = subject?.file;
  return make(
    'section.drop',
    make('h2', say(subject ? 'proof.drop_another' : 'proof.drop')),
    make('p.aside', say('proof.drop_help')),
    input,
    button(say('proof.choose'), () => input.click()),
    records && !(records instanceof File) && button(say('proof.save'), () => saveRecords(records)),
  );
}

/** A button for each other language, in that language. */
function languageChoice() {
  const root = document.documentElement;
  /** @param {string} code */
  function offer(code) {
    const translate = button(`${given.texts[code]['proof.language']}`, () => {
      root.lang = code;
      render();
    });
    translate.lang = code;
    return translate;
  }
  const others = Object.keys(given.texts).filter((code) => code !== root.lang);
  return make('div.languages', ...others.map(offer));
}

function render() {
  const title = subject?.name ?? say('proof.title');
  document.title = `${title} · glassdrum`;
  const heading = make(
    'div',
    make('p.aside', say(subject ? 'proof.title' : 'proof.tagline')),
    make('h1', title),
  );
  const page = make(
    'main',
    make('header', heading, languageChoice()),
    ...(subject ? report(subject) : []),
    dropZone(),
  );
  document.querySelector('main')?.replaceWith(page);
}

addEventListener('dragover', (event) => event.preventDefault());
addEventListener('drop', (event) => {
  if (!event.dataTransfer?.files.length) return;
  event.preventDefault();
  examineFile(event.dataTransfer.files[0]);
});

const carried = document.getElementById('records')?.textContent;
if (given.round) examine(given.round.title, unpackRecords(carried ?? ''), given.round.id);
else render();
