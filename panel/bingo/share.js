// Saves the player's page, and makes a link and a QR code for wherever the host has put it.

import { fill, h } from '../../overlays/shared/dom.js';
import { t } from '../../overlays/shared/texts.js';
import { download } from '../shared/api.js';
import { copy } from '../shared/clipboard.js';
import { button, field, hint, notice, row } from '../shared/controls.js';
import { openDialog } from '../shared/dialog.js';
import { qrImage, saveQr } from '../shared/qr.js';

const ADDRESS_KEY = 'glassdrum.bingo-address';

/** The link to the page with the game's code in it, or null if the text is no web address. @param {string} address @param {string} code */
function linkTo(address, code) {
  try {
    const url = new URL(address.includes('://') ? address : `https://${address}`);
    url.hash = `code=${code}`;
    return /^https?:$/.test(url.protocol) && /^[^%]+\.[^%]+$/.test(url.hostname) ? url.href : null;
  } catch {
    return null;
  }
}

/** @param {import('../shell/game.js').Game} game */
export function openSharing(game) {
  const address = h('input', {
    name: 'address',
    inputmode: 'url',
    value: localStorage.getItem(ADDRESS_KEY),
    placeholder: 'example.com/bingo.html',
  });
  const result = h('div', 'stack bingo-share');

  /** @param {string} link */
  async function shareable(link) {
    const image = await qrImage(link, t('bingo.qr'));
    return [
      image,
      h('code', {}, link),
      row(
        button(t('panel.copy_link'), () => copy(link)),
        button(t('bingo.save_qr'), () => saveQr(image, 'bingo-qr.png')),
      ),
    ];
  }

  async function show() {
    const text = address.value.trim();
    localStorage.setItem(ADDRESS_KEY, text);
    const link = linkTo(text, game.state.view.code);
    const parts = link
      ? await shareable(link).catch((error) => notice('error', error.message))
      : text && hint(t('bingo.bad_address'));
    if (text === address.value.trim()) fill(result, parts);
  }

  address.oninput = show;
  show();
  const save = button(
    t('bingo.save_page'),
    () => download('/api/bingo/player.html', 'bingo.html'),
    'primary',
  );
  openDialog({
    title: t('bingo.share'),
    body: [h('p', {}, t('bingo.share_help')), row(save), field(t('bingo.address'), address), result],
  });
}
