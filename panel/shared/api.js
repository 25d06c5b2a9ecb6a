// The host's token, and requests that carry it. The token never stays in the address bar.

import { t } from '../../overlays/shared/texts.js';
import { h } from '../../overlays/shared/dom.js';
import { withLabels } from './labels.js';
import { toast } from './toast.js';

const TOKEN_KEY = 'glassdrum.token';

/** The token in a panel link, or the text itself if it is no link. @param {string} text */
export const tokenIn = (text) =>
  text
    .trim()
    .replace(/^.*#/, '')
    .replace(/^token=/, '');

/** @param {string} token */
export const keepToken = (token) => localStorage.setItem(TOKEN_KEY, token);
export const forgetToken = () => localStorage.removeItem(TOKEN_KEY);

export const storedToken = () => localStorage.getItem(TOKEN_KEY) ?? '';

/** A link to the panel that also signs in. @param {string} link */
export const signedIn = (link) => `${link}#token=${storedToken()}`;

let isResetting = false;

/** Whether the server's refusal of `token` means that the panel is signed out. @param {string} token */
export const isLatestToken = (token) => !isResetting && token === storedToken();

/** Has the server replace a key. This panel keeps a new token, and so stays signed in. @param {string} key */
export async function resetKey(key) {
  isResetting = true;
  const answer = await post('/api/access/reset', { key }).finally(() => (isResetting = false));
  if (key === 'token') keepToken(answer.key);
}

/** Moves a token from the fragment to storage, and returns the stored one. */
export function takeToken() {
  const given = tokenIn(location.hash);
  if (given) keepToken(given);
  history.replaceState(null, '', location.pathname + location.search);
  return storedToken();
}

/** The server's refusal, or the lack of any answer. Its message is for the host. */
export class Refusal extends Error {
  /** @param {{ code: string, message: string, problems?: Remark[] }} error */
  constructor({ code, message, problems = [] }) {
    super(message);
    this.code = code;
    this.problems = problems;
  }
}

let waitingFor = 0;

/** The page shows that it is working while any request is out. @param {string} path @param {RequestInit} init */
async function fetchVisibly(path, init) {
  waitingFor++;
  document.body.toggleAttribute('data-waiting', true);
  try {
    return await fetch(path, init);
  } finally {
    waitingFor--;
    document.body.toggleAttribute('data-waiting', waitingFor > 0);
  }
}

/** @param {string} path @param {RequestInit} [init] */
async function request(path, init = {}) {
  const headers = { ...init.headers, Authorization: `Bearer ${storedToken()}` };
  const unreachable = () => ({ code: 'unreachable', message: t('panel.unreachable') });
  const response = await fetchVisibly(path, { ...init, headers }).catch(() =>
    Promise.reject(new Refusal(unreachable())),
  );
  if (response.ok) return response;
  throw new Refusal((await response.json().catch(() => null))?.error ?? unreachable());
}

/** @param {string} path @returns {Promise<any>} */
export const get = async (path) => (await request(path)).json();

/** Sends an object as JSON, or a file as it is. Throws a `Refusal`. @param {string} path @param {object} [body] @returns {Promise<any>} */
export async function post(path, body = {}) {
  const asJson = { body: JSON.stringify(body), headers: { 'Content-Type': 'application/json' } };
  return (await request(path, { method: 'POST', ...(body instanceof Blob ? { body } : asJson) })).json();
}

/** Runs something that the host asked for. A refusal is shown, and gives undefined. @template T @param {() => T} work */
export async function attempt(work) {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    toast(withLabels(error.message, document), 'error');
  }
}

/** `post`, with a refusal shown to the host. @param {string} path @param {object} [body] */
export const send = (path, body) => attempt(() => post(path, body));

/** Saves an answer as a file. A plain link could not carry the token. @param {string} path @param {string} name */
export function download(path, name) {
  return attempt(async () => {
    const href = URL.createObjectURL(await (await request(path)).blob());
    h('a', { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  });
}
