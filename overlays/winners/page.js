// The page for tonight's winners, of every game. Its socket only says when to read them again.

import { pageUrl } from '../shared/address.js';
import { applyLook } from '../shared/look.js';
import { connect } from '../shared/socket.js';
import { sourceSettings } from '../shared/source.js';
import { createStage } from '../shared/stage.js';

/** A night ends with no message, so the board is read again this often. */
const REREAD_MS = 10 * 60 * 1000;
const RETRY_MS = 2000;

const stage = createStage(/** @type {HTMLElement} */ (document.getElementById('screen')));
let reads = 0;
let timer = 0;

/** @param {Look} look */
async function refresh(look) {
  const read = ++reads;
  /** @type {Tonight | undefined} */
  const tonight = await fetch(pageUrl('/winners.json'))
    .then((response) => (response.ok ? response.json() : undefined))
    .catch(() => undefined);
  if (read !== reads) return;
  clearTimeout(timer);
  timer = window.setTimeout(() => refresh(look), tonight ? REREAD_MS : RETRY_MS);
  if (!tonight) return;
  const { size, position } = sourceSettings({ ...look, size: 100, position: 'top' });
  await stage.show({
    game: 'winners',
    view: /** @type {any} */ ({ status: 'ready', show: null, ...tonight }),
    look,
    parts: ['board'],
    size,
    position,
    hidden: look.hidden,
    prepare: () => applyLook(look),
  });
  document.body.dataset.status = 'ready';
}

connect(pageUrl('/ws', { game: 'winners' }), { onMessage: ({ look }) => look && refresh(look) });
