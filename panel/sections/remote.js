// The section for other devices: a phone, a second PC, Stream Deck, and their keys. No key is shown
// as text, since hosts show their screens.

import { renewViewKey } from '../../overlays/shared/address.js';
import { fill, h } from '../../overlays/shared/dom.js';
import { t } from '../../overlays/shared/texts.js';
import { attempt, get, resetKey, send, signedIn } from '../shared/api.js';
import { copy } from '../shared/clipboard.js';
import { button, card, field, hint, notice, row, select, toggle } from '../shared/controls.js';
import { confirm, openDialog } from '../shared/dialog.js';
import { qrImage } from '../shared/qr.js';
import { allSources } from '../shared/sources.js';
import { toast } from '../shared/toast.js';

const KEYS = ['token', 'view', 'trigger'];

/** @param {string} label @param {string} action @param {() => unknown} onPress */
const line = (label, action, onPress) =>
  h('div', 'cue', h('span', {}, label), button(action, onPress, { 'aria-label': `${action}: ${label}` }));

/** @param {string} link */
async function showQr(link) {
  const image = await qrImage(link, t('desk.qr_title'));
  openDialog({
    title: t('desk.qr_title'),
    body: [notice('advice', t('desk.qr_warning')), h('div', 'qr', image)],
  });
}

/** @param {Access} access */
async function deviceLinks({ view_key: key, network: { addresses } }) {
  const address = select(
    addresses.map((each) => [each, each]),
    () => {},
  );
  const link = (/** @type {string} */ path) =>
    `http://${address.value}${path}${path.includes('?') ? '&' : '?'}key=${key}`;
  const overlay = select(
    (await allSources()).map(({ path, name }) => [path, name]),
    () => {},
  );
  return [
    addresses.length > 1 && field(t('desk.address'), address, t('desk.address_help')),
    row(
      button(t('desk.show_qr'), () => attempt(() => showQr(signedIn(link('/panel')))), 'primary'),
      button(t('desk.copy_remote_panel'), () => copy(signedIn(link('/panel')))),
    ),
    h(
      'div',
      'row ends',
      field(t('desk.second_pc'), overlay),
      button(t('panel.copy_link'), () => copy(link(overlay.value))),
    ),
  ];
}

/** @type {Section} */
export const remote = {
  id: 'remote',
  title: () => t('desk.section'),
  mount() {
    const allow = toggle(t('desk.allow'), (on) => send('/api/access/network', { on }).then(refresh));
    const links = h('div', 'stack');
    const triggers = h('div', 'triggers');

    async function refresh() {
      /** @type {Access | undefined} */
      const access = await attempt(() => get('/api/access'));
      if (!access) return;
      const { on, fixed, addresses } = access.network;
      allow.set(on);
      allow.input.disabled = fixed;
      renewViewKey(access.view_key);
      fill(
        links,
        on && (addresses.length ? await deviceLinks(access) : notice('advice', t('desk.no_network'))),
      );
      const trigger = (/** @type {string} */ name) =>
        `${location.origin}/trigger/${name}?key=${access.trigger_key}`;
      fill(
        triggers,
        access.triggers.map((name) =>
          line(t(`desk.trigger_${name}`), t('panel.copy_link'), () => copy(trigger(name))),
        ),
      );
    }

    /** @param {string} key */
    async function reset(key) {
      if (
        !(await confirm({
          title: t(`desk.key_${key}`),
          text: t(`desk.loses_${key}`),
          action: t('desk.reset'),
        }))
      )
        return;
      await attempt(() => resetKey(key).then(() => toast(t('desk.was_reset'))));
      await refresh();
    }

    refresh();
    return [
      card(t('desk.devices'), allow.element, hint(t('desk.allow_help')), links),
      card(t('desk.triggers'), hint(t('desk.triggers_help')), triggers),
      card(
        t('desk.keys'),
        hint(t('desk.keys_help')),
        h(
          'div',
          'triggers',
          KEYS.map((key) => line(t(`desk.key_${key}`), t('desk.reset'), () => reset(key))),
        ),
      ),
    ];
  },
};
