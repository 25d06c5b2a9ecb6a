// The saved webhooks. An address is typed once and never shown, since hosts show their screens.

import { h } from '../../overlays/shared/dom.js';
import { t } from '../../overlays/shared/texts.js';
import { attempt, get, send } from '../shared/api.js';
import { button, card, field, hint, row, select } from '../shared/controls.js';
import { ask, confirm } from '../shared/dialog.js';
import { keepList } from '../shared/list.js';
import { live, publish, watch } from '../shared/live.js';
import { toast } from '../shared/toast.js';

/** @returns {WebhookEntry[]} */
const saved = () => live.get('webhooks')?.webhooks ?? [];

async function refresh() {
  const list = await attempt(() => get('/api/webhooks'));
  if (list) publish({ type: 'webhooks', ...list });
}

/** Resolves to something once one has been saved. */
export async function addWebhook() {
  await refresh();
  const name = h('input', { value: saved().length ? '' : 'discord', required: true, autocomplete: 'off' });
  const url = h('input', { type: 'password', required: true, autocomplete: 'off' });
  const answer = await ask({
    title: t('actions.add_webhook'),
    fields: [
      field(t('actions.webhook_name'), name, t('actions.webhook_name_help')),
      field(t('actions.webhook_address'), url, t('actions.webhook_address_help')),
    ],
    action: t('panel.save'),
    submit: () => send('/api/webhooks', { name: name.value, url: url.value }),
  });
  await refresh();
  return answer;
}

/** Posts tonight's recap to a webhook that the host picks. */
export async function sendRecap() {
  await refresh();
  if (saved().length === 0 && !(await addWebhook())) return;
  const menu = select(
    saved().map(({ name }) => [name, name]),
    () => {},
  );
  const sent = await ask({
    title: t('actions.send_recap'),
    fields: field(t('actions.which_webhook'), menu),
    action: t('actions.send'),
    submit: () => send('/api/recap/send', { webhook: menu.value }),
  });
  if (sent) toast(t('actions.tried_webhook'));
}

/** @param {WebhookEntry} webhook */
function webhookRow({ name, is_discord: isDiscord }) {
  async function tryOut() {
    if (await send('/api/actions/try', { action: { webhook: name } })) toast(t('actions.tried_webhook'));
  }
  async function remove() {
    const question = { title: name, text: t('actions.remove_webhook'), action: t('actions.remove') };
    if (await confirm(question)) await send('/api/webhooks/remove', { name }).then(refresh);
  }
  const words = h('div', {}, h('strong', {}, name), isDiscord && hint('Discord'));
  return h(
    'li',
    {},
    words,
    row(button(t('actions.try'), tryOut), button(t('actions.remove'), remove, 'quiet')),
  );
}

export function webhooksCard() {
  const list = keepList(h('ul', 'action-list'), { key: (webhook) => webhook.name, draw: webhookRow });
  watch(saved, list.show);
  refresh();
  return card(
    t('actions.webhooks'),
    hint(t('actions.webhooks_help')),
    list.element,
    row(button(t('actions.add_webhook'), addWebhook), button(t('actions.send_recap'), sendRecap)),
  );
}
