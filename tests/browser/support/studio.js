// A server and a browser pointed at it. A script error or a missing text on any page fails the test.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { launch } from './chromium.js';
import { PATIENCE_MS, Server, until } from './server.js';

export { until };

export class Studio {
  errors = [];

  /** For scripts outside a test. Call `close` when done. */
  static async open(browser, env) {
    const studio = new Studio();
    studio.server = await new Server(env).start();
    studio.context = await browser.newContext({ permissions: ['clipboard-read', 'clipboard-write'] });
    studio.context.setDefaultTimeout(PATIENCE_MS);
    return studio;
  }

  async page(path, { width = 1280, height = 800 } = {}) {
    const page = await this.context.newPage();
    page.on('pageerror', (error) => this.errors.push(error.stack ?? error.message));
    page.on('console', (message) => {
      // The browser itself reports refused requests and lost sockets, which tests cause on purpose.
      if (message.type() === 'error' && !/Failed to load resource|WebSocket connection/.test(message.text()))
        this.errors.push(message.text());
    });
    await page.setViewportSize({ width, height });
    await page.goto(this.server.url + path);
    return page;
  }

  /** `/overlay/NAME`, once it has drawn its first state. */
  async overlay(name, size = { width: 960, height: 540 }) {
    const page = await this.page(`/overlay/${name}`, size);
    await page.waitForSelector('body[data-status]', { state: 'attached' });
    return page;
  }

  /** The panel, signed in, at a game and a section. */
  async panel({ game = 'ring', section = 'play', ...size } = {}) {
    const page = await this.page(`/panel?game=${game}&section=${section}#token=${this.server.token}`, size);
    await page.waitForSelector(`.section[data-section="${section}"]`);
    return page;
  }

  async close() {
    await this.context.close();
    await this.server.close();
  }
}

let browser;

/** Declares a test with a studio of its own. `env` is the server's, or an async function that gives it. */
export function studioTest(name, body, env) {
  if (browser === undefined) after(async () => (await browser)?.close());
  browser ??= null;
  test(name, async (context) => {
    const studio = await Studio.open(
      await (browser ??= launch()),
      typeof env === 'function' ? await env(context) : env,
    );
    try {
      await body(studio, context);
      assert.deepEqual(studio.errors, []);
    } finally {
      await studio.close();
    }
  });
}

/** Waits until no dialog is open. Text that is filled in behind one goes nowhere, with no error. */
export const dialogClosed = (page) => page.waitForFunction(() => !document.querySelector('dialog[open]'));

/** Presses the panel's big button once it reads `label`, and has read so for long enough to take a press. */
export async function pressAction(panel, label) {
  // Behind a dialog that is being saved, the button can still change.
  await dialogClosed(panel);
  await panel.locator('#action[aria-disabled="false"]:not([data-settling])', { hasText: label }).click();
}

/** Presses the button of exactly this name. */
export const press = (scope, name) => scope.getByRole('button', { name, exact: true }).click();

/** Drops a file on a locator. `content` is text or bytes. */
export async function dropFile(target, name, content) {
  const dataTransfer = await target.page().evaluateHandle(
    ([fileName, bytes]) => {
      const transfer = new DataTransfer();
      transfer.items.add(
        new File([Uint8Array.from(atob(bytes), (character) => character.charCodeAt(0))], fileName),
      );
      return transfer;
    },
    [name, Buffer.from(content).toString('base64')],
  );
  await target.dispatchEvent('drop', { dataTransfer });
}

/** Waits until something has been copied that `wanted` accepts. */
export const copied = (page, wanted) =>
  until(async () => wanted(await page.evaluate(() => navigator.clipboard.readText())));
