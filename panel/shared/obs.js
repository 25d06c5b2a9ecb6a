// "Add to OBS": connects the first time, asks for the scene, and has the server make the source.

import { fill, h } from '../../overlays/shared/dom.js';
import { t } from '../../overlays/shared/texts.js';
import { get, post, Refusal, send } from './api.js';
import { field, hint, notice, select } from './controls.js';
import { ask } from './dialog.js';
import { toast } from './toast.js';

/** @import { Source } from './sources.js' */
/** @typedef {{ scenes: string[], current: string }} Scenes */

const USUAL_ADDRESS = '127.0.0.1:4455';

/** @param {unknown} error */
function refusalOf(error) {
  if (error instanceof Refusal) return error;
  throw error;
}

export const connectObs = () => connect();

/** @param {Refusal} [reason] Why the saved connection, if any, did not work. @returns {Promise<Scenes | undefined>} */
async function connect(reason) {
  const password = h('input', { type: 'password', autocomplete: 'off', autofocus: true });
  const address = h('input', { value: (await get('/api/obs')).address ?? USUAL_ADDRESS });
  const fault = h(
    'div',
    { role: 'alert' },
    reason && reason.code !== 'obs_not_connected' && notice('error', reason.message),
  );
  const fields = [
    hint(t('obs.connect_help')),
    field(t('obs.password'), password),
    field(t('obs.address'), address, t('obs.address_help')),
    fault,
  ];
  const submit = () =>
    post('/api/obs/connect', { address: address.value, password: password.value }).catch(
      (error) => void fill(fault, notice('error', refusalOf(error).message)),
    );
  return ask({ title: t('obs.connect_title'), fields, action: t('obs.connect'), submit });
}

let isAdding = false;

/** One at a time, whichever source's button is pressed. @param {Source} source */
export async function addToObs(source) {
  if (isAdding) return;
  isAdding = true;
  await add(source).finally(() => (isAdding = false));
}

/** @param {Source} source */
async function add({ path, obsName: name, size: [width, height] }) {
  /** @type {Scenes | undefined} */
  const found = await get('/api/obs/scenes').catch((error) => connect(refusalOf(error)));
  if (!found) return;
  const scenes = select(
    found.scenes.map((scene) => [scene, scene]),
    () => {},
  );
  scenes.value = found.current;
  const submit = () => send('/api/obs/add', { scene: scenes.value, name, path, width, height });
  const done = await ask({
    title: name,
    fields: field(t('obs.scene'), scenes),
    action: t('obs.add'),
    submit,
  });
  if (done)
    toast(done.created ? t('obs.added', { scene: scenes.value }) : t('obs.updated', { scene: scenes.value }));
}
