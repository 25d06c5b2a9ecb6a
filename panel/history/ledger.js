// What the history offers a sceptic, and the card that exports old history and drops it.

import { fill, h } from '../../overlays/shared/dom.js';
import { t } from '../../overlays/shared/texts.js';
import { attempt, download, get, post } from '../shared/api.js';
import { button, card, field, hint, notice, row } from '../shared/controls.js';
import { ask, confirm } from '../shared/dialog.js';
import { gameTitle } from '../shell/game.js';
import { when } from './log.js';

/** What YouTube asks of programs that store its viewers' data. */
const USUAL_DAYS = 30;
const DAYS_MAX = 3650;

/** @param {OtherRound} other */
function describeOther({ game, title, draws, longest_list: length }) {
  const round = t('history.proof_round', { game: gameTitle(game), title });
  const holds = draws > 0 ? t('history.proof_draws', { count: draws }) : t('history.proof_notes');
  return h(
    'li',
    {},
    [round, holds, length > 0 && t('history.proof_list', { count: length })].filter(Boolean).join(' '),
  );
}

/** A proof is for publishing, so the host first reads what it tells of other rounds. @param {number} round */
async function saveProof(round) {
  /** @type {ProofContents} */
  const { others } = await get(`/api/rounds/${round}/proof/contents`);
  const fields = [
    h('p', {}, t('history.proof_others')),
    h('ul', {}, others.map(describeOther)),
    hint(t('history.proof_alone')),
  ];
  const question = {
    title: t('proof.save_proof'),
    fields,
    action: t('proof.save_proof'),
    submit: () => true,
  };
  if (others.length === 0 || (await ask(question))) {
    await download(`/api/rounds/${round}/proof`, `glassdrum-proof-${round}.html`);
  }
}

/** @param {number} round */
export function proofButton(round) {
  return button(t('proof.save_proof'), () => attempt(() => saveProof(round)));
}

export function ledgerCard() {
  const key = new URLSearchParams(location.search).get('key');
  const href = key ? `/verify?${new URLSearchParams({ key })}` : '/verify';
  return card(
    t('proof.card_title'),
    hint(t('proof.card_help')),
    row(
      button(t('proof.save_ledger'), () => download('/api/ledger', 'glassdrum-ledger.jsonl')),
      h('a', { class: 'button', href, target: '_blank' }, t('proof.open_verify')),
    ),
  );
}

/** Why some old draws stay. @param {{ held_by: string[], keeps_old_draws: boolean }} old */
function heldBack({ held_by: games, keeps_old_draws: keeps }) {
  if (games.length)
    return notice('advice', t('retention.held_by', { games: games.map(gameTitle).join(', ') }));
  return keeps && notice('info', t('retention.kept'));
}

/** @param {() => void} onDropped */
export function retentionCard(onDropped) {
  const input = h('input', {
    type: 'number',
    name: 'days',
    min: 1,
    max: DAYS_MAX,
    value: USUAL_DAYS,
    required: true,
  });
  const outcome = h('div', { class: 'stack', role: 'status' });

  async function dropOld() {
    const days = input.valueAsNumber;
    const old = await get(`/api/history/old?days=${days}`);
    fill(
      outcome,
      old.records === 0 && !old.keeps_old_draws && notice('info', t('retention.nothing')),
      heldBack(old),
    );
    if (old.records === 0) return;
    const text = t('retention.question', { count: old.rounds, until: when(old.until), folder: old.folder });
    if (!(await confirm({ title: t('retention.title'), text, action: t('retention.drop') }))) return;
    const dropped = await post('/api/history/drop', { days });
    fill(outcome, notice('info', t('retention.done', { folder: dropped.folder })), heldBack(dropped));
    onDropped();
  }

  const drop = button(t('retention.drop'), () => input.reportValidity() && attempt(dropOld), 'danger');
  return card(
    t('retention.title'),
    hint(t('retention.help')),
    field(t('retention.days'), input, t('retention.youtube')),
    row(drop),
    outcome,
  );
}
