// A rehearsal: its switch, its banner, and a box that plays viewers as any bot would.

import { h } from '../../overlays/shared/dom.js';
import { t } from '../../overlays/shared/texts.js';
import { send } from '../shared/api.js';
import { button, card, field, hint, row, select } from '../shared/controls.js';
import { live, watch } from '../shared/live.js';
import { openSection } from '../shared/navigation.js';
import { form, submit } from './parts.js';

const CROWD = 25;
const ROLES = ['viewer', 'follower', 'subscriber', 'vip', 'moderator'];
/** Each kind of event, with a typical amount if it has one. @type {Record<string, number | null>} */
const KINDS = { chat: null, sub: null, gift: 5, cheer: 100, raid: 20, ban: null };

/** @param {boolean} on */
const setRehearsal = (on) => send('/api/rehearsal', { on });

/** Starts one, and leads to the box that plays viewers. */
export async function startRehearsal() {
  if (await setRehearsal(true)) openSection('chat');
}

/** In the top bar, so that a real giveaway is never run as a rehearsal by mistake. */
export function rehearsalBanner() {
  const end = button(t('chat.rehearsal_end'), () => setRehearsal(false));
  const element = h('div', { id: 'rehearsal', role: 'status' }, h('span', {}, t('chat.rehearsal_on')), end);
  watch(
    () => live.settings.rehearsal,
    (on) => (element.hidden = !on),
  );
  return element;
}

export function rehearsalCard() {
  const name = h('input', { type: 'text', value: t('chat.rehearsal_name'), maxlength: 40, required: true });
  const text = h('input', { type: 'text', value: '!join', maxlength: 500 });
  const amount = h('input', { type: 'number', min: 1, max: 1_000_000, value: 1 });
  const amountField = field(t('chat.rehearsal_amount'), amount);
  amountField.hidden = true;
  const role = select(
    ROLES.map((each) => [each, t(`chat.as_${each}`)]),
    () => {},
  );
  const kind = select(
    Object.keys(KINDS).map((each) => [each, t(`chat.kind_${each}`)]),
    (chosen) => {
      amountField.hidden = KINDS[chosen] === null;
      amount.value = String(KINDS[chosen] ?? 1);
    },
  );

  /** @param {string} who */
  const sendAs = (who) =>
    send('/api/chat/message', {
      platform: 'rehearsal',
      user_id: who.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '-'),
      name: who,
      text: text.value,
      roles: role.value === 'viewer' ? [] : [role.value],
      kind: kind.value,
      amount: amount.valueAsNumber || 1,
      rehearsal: true,
    });

  async function sendCrowd() {
    if (!box.reportValidity()) return;
    for (let place = 1; place <= CROWD; place++) if (!(await sendAs(`${name.value} ${place}`))) return;
  }

  const box = form(
    () => sendAs(name.value),
    row(field(t('chat.rehearsal_who'), name), field(t('chat.rehearsal_role'), role)),
    row(field(t('chat.rehearsal_kind'), kind), amountField, field(t('chat.rehearsal_text'), text)),
    row(
      submit(t('chat.rehearsal_send'), 'button'),
      button(t('chat.rehearsal_crowd', { count: CROWD }), sendCrowd),
    ),
  );
  const start = row(button(t('chat.rehearsal_start'), () => setRehearsal(true)));
  watch(
    () => live.settings.rehearsal,
    (on) => {
      start.hidden = on;
      box.hidden = !on;
    },
  );
  return card(t('chat.rehearsal'), hint(t('chat.rehearsal_help')), start, box);
}
