// A browser and a server, for the benchmarks of pages.

import { setTimeout as sleep } from 'node:timers/promises';
import { launch } from '../../tests/browser/support/chromium.js';
import { Server, until } from '../../tests/browser/support/server.js';

const CANVAS = { width: 1920, height: 1080 };

export const browser = await launch();
export const server = await new Server().start();
export const close = () => Promise.all([browser.close(), server.close()]);

/** A transparent page, and a way to read its counters. @param {string} url */
export async function open(url, viewport = CANVAS) {
  const page = await browser.newPage({ viewport });
  const tab = await page.context().newCDPSession(page);
  await tab.send('Performance.enable');
  await tab.send('Emulation.setDefaultBackgroundColorOverride', { color: { r: 0, g: 0, b: 0, a: 0 } });
  await page.goto(url);
  const counters = async () =>
    Object.fromEntries(
      (await tab.send('Performance.getMetrics')).metrics.map(({ name, value }) => [name, value]),
    );
  return { page, tab, counters };
}

/** Draws, and waits for the show's end without touching the page. @param {string} game @param {string} speed */
export async function show(game, speed) {
  await until(async () => (await server.get(`/api/${game}`)).status === 'ready');
  await server.post(`/api/${game}/restart`);
  await server.post(`/api/${game}/draw`, { speed });
  await sleep((await server.get(`/api/${game}`)).show.ends_at - Date.now());
}
