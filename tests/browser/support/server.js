// Runs the real binary on a free loopback port, in a folder of its own.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../../..', import.meta.url));
export const BINARY =
  process.env.GLASSDRUM_BINARY ??
  join(process.env.CARGO_TARGET_DIR ?? join(ROOT, 'target'), 'debug', 'glassdrum');
/** Long enough for a heavily loaded machine. No test waits this long unless it is failing. */
export const PATIENCE_MS = Number(process.env.GLASSDRUM_PATIENCE_MS ?? 60_000);

/** An outside service has no address at all unless a test gives it a stand-in. */
const NO_SERVICES = Object.fromEntries(
  ['TWITCH_IRC', 'TWITCH_EVENTSUB', 'TWITCH_AUTH', 'TWITCH_API', 'YOUTUBE_API', 'STREAMERBOT', 'DRAND'].map(
    (name) => [`GLASSDRUM_${name}_URL`, 'none'],
  ),
);

/** Waits until `check` gives something truthy, and returns it. */
export async function until(check) {
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(25)) {
    const value = await check();
    if (value) return value;
  }
  throw new Error(`This never came true: ${check}`);
}

export class Server {
  data = mkdtempSync(join(tmpdir(), 'glassdrum '));

  /** @param {Record<string, string>} [env] */
  constructor(env = {}) {
    this.env = env;
  }

  /** After `kill`, it starts again on the same port with the same data. */
  async start() {
    const listen = this.url ? new URL(this.url).host : '127.0.0.1:0';
    const options = {
      env: { ...process.env, ...NO_SERVICES, ...this.env },
      stdio: ['ignore', 'pipe', 'pipe'],
    };
    this.process = spawn(BINARY, ['--listen', listen, '--no-open', '--data', this.data], options);
    let output = '';
    for (const stream of [this.process.stdout, this.process.stderr])
      stream.on('data', (chunk) => (output += chunk));
    this.url = await until(() => {
      if (this.process.exitCode !== null) throw new Error(`glassdrum stopped: ${output}`);
      return output.match(/(http:\/\/\S+)\/panel/)?.[1];
    });
    this.token = readFileSync(join(this.data, 'token'), 'utf8').trim();
    return this;
  }

  async kill() {
    if (this.process?.kill('SIGKILL')) await once(this.process, 'exit');
  }

  async close() {
    await this.kill();
    rmSync(this.data, { recursive: true, force: true });
  }

  /** Throws on a refusal. */
  async request(path, init) {
    const response = await fetch(this.url + path, {
      ...init,
      headers: { Authorization: `Bearer ${this.token}` },
    });
    if (!response.ok) throw new Error(`${path}: ${response.status} ${await response.text()}`);
    return response;
  }

  async get(path) {
    return (await this.request(path)).json();
  }

  /** An object is sent as JSON; a string or bytes as they are. */
  async post(path, body = {}) {
    const isRaw = typeof body === 'string' || body instanceof Uint8Array;
    return (await this.request(path, { method: 'POST', body: isRaw ? body : JSON.stringify(body) })).json();
  }

  /** Saves a preset file, waits until it is listed, and puts it in play. */
  async play(game, id, toml) {
    writeFileSync(join(this.data, 'presets', `${id}.toml`), toml);
    await until(async () => (await this.get('/api/presets')).presets.some((preset) => preset.id === id));
    await this.post(`/api/${game}/load`, { preset: id, confirm: true });
  }
}
