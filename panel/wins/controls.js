// What the host does with a win of any game: its key, its "delivered" tick and its state.
// A key is never in the page until the host asks, and asking tells the server that it has been seen.

import { rich } from '../../overlays/shared/art.js';
import { fill, h } from '../../overlays/shared/dom.js';
import { platformName } from '../../overlays/shared/platforms.js';
import { t } from '../../overlays/shared/texts.js';
import { outsideLink } from '../chat/parts.js';
import { attempt, get, send } from '../shared/api.js';
import { copy } from '../shared/clipboard.js';
import { button, row } from '../shared/controls.js';
import { confirm, openDialog } from '../shared/dialog.js';
import { live } from '../shared/live.js';

/** @typedef {{ id: number, name: string | null, prize: string, state: WinState, hasKey: boolean, login: string | null, platform: string | null, profile?: string | null }} Win */

const TONES = { owed: 'wait', delivered: 'good', replaced: null, unclaimed: 'bad', void: null };

/** What changes when the wins may have. For `watch`. */
export function winsChange() {
  const message = live.get('wins');
  return [message?.revision, message?.showing];
}

/** @param {WinState} state */
export const isOver = (state) => state === 'replaced' || state === 'void';

/** @param {WinState} state */
export const statePill = (state) =>
  h('span', { class: 'pill', 'data-tone': TONES[state], 'data-state': state }, t(`history.state_${state}`));

/** Where to find a winner from chat. @param {Pick<Win, 'login' | 'platform'>} win */
export const reach = ({ login, platform }) =>
  platform && [platformName(platform), login && [' · ', rich(login)]];

/** @param {number} id @returns {Promise<string | undefined>} */
const takeKey = async (id) => (await send(`/api/wins/${id}/key`))?.key;

/** @param {Win} win */
export function copyKeyButton({ id, name }) {
  async function copyKey() {
    const key = await takeKey(id);
    if (key) await copy(key);
  }
  return button(t('wins.copy_key'), copyKey, { 'aria-label': `${t('wins.copy_key')}: ${name ?? ''}` });
}

/** @param {Win} win */
export function deliveredTick({ id, name, state }) {
  const isDelivered = state === 'delivered';
  const label = name ? `${t('wins.delivered')}: ${name}` : null;
  const input = h('input', { type: 'checkbox', checked: isDelivered, 'aria-label': label });
  input.onchange = async () => {
    if (!(await send(`/api/results/${id}`, { delivered: input.checked }))) input.checked = isDelivered;
  };
  return h('label', 'win-delivered', input, t('wins.delivered'));
}

/** @param {Win} win */
async function callOff({ id, name, prize }) {
  const question = {
    title: t('wins.void_title'),
    text: t('wins.void_text', { win: [name, prize].filter(Boolean).join(' — ') }),
    action: t('wins.void'),
  };
  if (await confirm(question)) await send(`/api/wins/${id}`, { state: 'void' });
}

/** What is needed less often. @param {Win} win @param {[label: string, work: () => unknown][]} extras */
function openWin(win, extras) {
  const { id, name, prize, state, login } = win;
  const shown = h('p');
  async function showKey() {
    const key = await takeKey(id);
    fill(shown, key && h('code', {}, key));
  }
  const setState = (/** @type {WinState} */ next) => send(`/api/wins/${id}`, { state: next });

  /** @param {string} label @param {() => unknown} work */
  const closing = (label, work) =>
    button(label, () => {
      dialog.close();
      work();
    });
  const dialog = openDialog({
    title: name ?? prize,
    body: [
      row(name && rich(prize), statePill(state)),
      win.platform && h('p', {}, reach(win)),
      row(
        login && button(t('wins.copy_login'), () => copy(login)),
        win.profile && outsideLink(win.profile, t('wins.open_profile'), 'button'),
        win.hasKey && button(t('wins.show_key'), showKey),
        extras.map(([label, work]) => closing(label, work)),
      ),
      shown,
      row(
        state === 'owed' && closing(t('wins.mark_unclaimed'), () => setState('unclaimed')),
        state === 'unclaimed' && closing(t('wins.mark_owed'), () => setState('owed')),
        ['owed', 'unclaimed'].includes(state) && closing(`${t('wins.void')}…`, () => callOff(win)),
      ),
    ],
  });
}

/** @param {Win} win @param {[label: string, work: () => unknown][]} [extras] A game's own buttons. */
export function detailsButton(win, extras = []) {
  const label = t('wins.details', { name: win.name ?? win.prize });
  return button('⋯', () => openWin(win, extras), {
    class: 'button quiet',
    'aria-label': label,
    title: label,
  });
}

/** Copies tonight's winners, of every game. */
export const recapButton = () =>
  button(t('wins.copy_recap'), () => attempt(async () => copy((await get('/api/recap')).text)));
