// QR codes, made by the server.

import { h } from '../../overlays/shared/dom.js';
import { post } from './api.js';

const SIZE_PX = 220;
const FILE_PX = 800;

/** A picture of `text` as a QR code. Throws a `Refusal`. @param {string} text @param {string} description */
export async function qrImage(text, description) {
  const { svg } = await post('/api/qr', { text });
  return h('img', {
    src: `data:image/svg+xml,${encodeURIComponent(svg)}`,
    alt: description,
    width: SIZE_PX,
    height: SIZE_PX,
  });
}

/** Saves it as a PNG, which OBS can show. @param {HTMLImageElement} image @param {string} name */
export function saveQr(image, name) {
  const canvas = h('canvas', { width: FILE_PX, height: FILE_PX });
  canvas.getContext('2d')?.drawImage(image, 0, 0, FILE_PX, FILE_PX);
  h('a', { href: canvas.toDataURL(), download: name }).click();
}
