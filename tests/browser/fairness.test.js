// Proofs opened from disk, the /verify page, and a beacon draw as host and audience see it.

import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { assertAccessible, assertNothingClipped, screenshot } from './support/screenshots.js';
import { ROOT } from './support/server.js';
import { dropFile, pressAction, studioTest } from './support/studio.js';

const GOOD = readFileSync(join(ROOT, 'tests', 'data', 'ledger', 'good.jsonl'), 'utf8');
const NAMES = [
  'Ada',
  'Константин Константинопольский-Задунайский',
  '李明',
  '<img src=x onerror=alert(1)>',
  '</pre></script>&amp;',
];

async function enter(server) {
  for (const [index, name] of NAMES.entries())
    await server.post('/api/picker/add', { name, weight: index + 1 });
}

/** Opens a file with the network off, and keeps a list of all that it asks for. */
async function openOffline(studio, path) {
  await studio.context.setOffline(true);
  const page = await studio.context.newPage();
  const requests = [];
  page.on('request', (request) => requests.push(request.url()));
  page.on('pageerror', (error) => studio.errors.push(error.message));
  await page.goto(pathToFileURL(path).href);
  return { page, requests };
}

const verdict = (page) => page.locator('[data-verdict]').getAttribute('data-verdict');

async function ask(page, id, typed) {
  await page.fill(`#${id} input`, typed);
  return page.textContent(`#${id} .answer`);
}

async function choose(page, name, text) {
  await page.setInputFiles('input[type=file]', { name, mimeType: 'text/plain', buffer: Buffer.from(text) });
  await page.waitForSelector(`h1:text-is("${name}")`);
  return verdict(page);
}

studioTest("an elimination's proof tells its winner that they won, and nobody else", async (studio) => {
  await enter(studio.server);
  await studio.server.post('/api/picker/configure', { mode: 'elimination' });
  let last;
  const out = [];
  while (!last?.winner) {
    last = await studio.server.post('/api/picker/draw', { speed: 'instant' });
    out.push(last.results[0].name);
  }
  const { round } = await studio.server.get('/api/picker');
  const path = join(studio.server.data, 'proof.html');
  writeFileSync(path, await (await studio.server.request(`/api/rounds/${round}/proof`)).text());

  const { page } = await openOffline(studio, path);
  assert.match(await ask(page, 'name', last.winner), /the last one left after draw #\d+, and so the winner/);
  assert.doesNotMatch(await ask(page, 'name', out[0]), /the winner/);
});

studioTest('a proof saved from the history checks itself from disk', async (studio) => {
  await enter(studio.server);
  const { results } = await studio.server.post('/api/picker/draw', { count: 2, speed: 'instant' });
  const seen = await (await studio.overlay('picker')).locator('.gd-receipt').innerText();
  const panel = await studio.panel({ game: 'picker', section: 'history' });
  const [download] = await Promise.all([
    panel.waitForEvent('download'),
    panel.getByRole('button', { name: 'Save proof' }).click(),
  ]);
  await screenshot(panel, 'history-proof', { fullPage: true });
  const path = join(studio.server.data, 'proof.html');
  await download.saveAs(path);

  const { page, requests } = await openOffline(studio, path);
  assert.equal(await verdict(page), 'pass');
  assert.deepEqual(
    await page.locator('.picks bdi').allTextContents(),
    results.map(({ name }) => name),
  );
  await page.click('summary');
  await page.waitForSelector('table');
  assert.deepEqual(await page.locator('td:first-child').allTextContents(), NAMES);
  assert.deepEqual(await page.locator('td:last-child').allTextContents(), [
    '6.67%',
    '13.3%',
    '20%',
    '26.7%',
    '33.3%',
  ]);

  assert.match(await ask(page, 'name', 'nobody'), /none of these draws/);
  assert.match(await ask(page, 'name', results[1].name.toUpperCase()), /Came out as pick 2/);
  assert.match(
    await ask(
      page,
      'receipt',
      seen.replace(/.$/, (digit) => (digit === '0' ? '1' : '0')),
    ),
    /does not match/,
  );
  assert.match(await ask(page, 'receipt', seen), /It matches/);
  await assertAccessible(page);
  await screenshot(page, 'proof', { fullPage: true });

  await page.getByRole('button', { name: 'Русский' }).click();
  await page.setViewportSize({ width: 300, height: 700 });
  await page.emulateMedia({ colorScheme: 'dark' });
  await page.click('summary');
  assert.match(await page.textContent('.verdict'), /Всё сходится/);
  await assertAccessible(page);
  await screenshot(page, 'proof-narrow-ru', { fullPage: true });
  const [records] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: 'Сохранить записи' }).click(),
  ]);
  assert.equal(
    readFileSync(await records.path(), 'utf8'),
    await (await studio.server.request('/api/ledger')).text(),
  );
  assert.deepEqual(
    requests.filter((url) => !url.startsWith('blob:')),
    [pathToFileURL(path).href],
  );

  writeFileSync(path, readFileSync(path, 'utf8').replace(/("picks":\[\[\d+,\d+,")/, '$1Mallory'));
  await page.reload();
  assert.equal(await verdict(page), 'fail');
});

studioTest(
  'a packed proof names the other rounds in it, and gives back the exact records',
  async (studio) => {
    const { server } = studio;
    const list = Array.from(
      { length: 3000 },
      (_, number) => `Viewer <${number}>${number % 100 ? '' : ' ],['}`,
    ).join('\n');
    await server.post('/api/picker/import?name=list.txt', list);
    for (const name of NAMES) {
      await server.post('/api/picker/add', { name });
      await server.post('/api/ring/draw', { speed: 'instant' });
      await server.post('/api/picker/draw', { speed: 'instant' });
    }
    const panel = await studio.panel({ game: 'picker', section: 'history' });
    const { round } = await server.get('/api/picker');
    const { rounds } = await server.get('/api/rounds?played=true');
    await panel
      .getByRole('button', { name: 'Save proof' })
      .nth(rounds.findIndex(({ id }) => id === round))
      .click();
    const dialog = panel.getByRole('dialog');
    assert.match(await dialog.innerText(), /Prize ring, “Party”. It has 5 draws. Its list has 8 entries./);
    await screenshot(panel, 'history-proof-others');
    const [download] = await Promise.all([
      panel.waitForEvent('download'),
      dialog.getByRole('button', { name: 'Save proof' }).click(),
    ]);
    const path = join(server.data, 'proof.html');
    await download.saveAs(path);
    const ledger = await (await server.request('/api/ledger')).text();
    const saved = readFileSync(path, 'utf8');
    assert.ok(saved.length < ledger.length, 'the list is carried once');
    assert.equal(await choose(await studio.page('/verify'), 'proof.html', saved), 'pass');

    const { page } = await openOffline(studio, path);
    assert.equal(await verdict(page), 'pass');
    const [records] = await Promise.all([
      page.waitForEvent('download'),
      page.getByRole('button', { name: 'Save the records' }).click(),
    ]);
    assert.ok(readFileSync(await records.path(), 'utf8') === ledger);
  },
);

studioTest('the verify page checks any file, and leaves the signature to the viewer', async (studio) => {
  const page = await studio.page('/verify');
  assert.equal(await choose(page, 'good.jsonl', GOOD), 'open');
  assert.match(await page.textContent('main'), /A redraw.*restarted.*BLS signature/s);
  assert.match(
    await page.getAttribute('.beacons a', 'href'),
    /^https:\/\/api\.drand\.sh\/52db9b\w+\/public\/32285085$/,
  );
  assert.match(await ask(page, 'name', 'viewer_4'), /draw #22 .* pick 1\..*draw #23, but already out/);
  const lockHash = await page.textContent('.beacons code');
  assert.match(
    await ask(page, 'receipt', `drand round 32285085 will decide. Keep this: #21 ${lockHash}`),
    /It matches/,
  );
  await page.fill('.beacons input', '{"round":32285085,"signature":"81dbce"}');
  assert.equal(await verdict(page), 'open');
  await assertAccessible(page);
  await screenshot(page, 'verify-beacon');
  await page.fill(
    '.beacons input',
    JSON.stringify({ round: 32285085, signature: /"signature":"(\w+)"/.exec(GOOD)[1] }),
  );
  assert.equal(await verdict(page), 'pass');

  assert.equal(await choose(page, 'forged.jsonl', GOOD.replace('[5,29,"30"]', '[5,30,"31"]')), 'fail');
  assert.match(await page.textContent('.verdict'), /Record 6 .*"31".*"30"/);
  assert.equal(await choose(page, 'empty.jsonl', ''), 'fail');

  await enter(studio.server);
  await studio.server.post('/api/picker/draw', { speed: 'instant' });
  const proof = await studio.server.request(
    `/api/rounds/${(await studio.server.get('/api/picker')).round}/proof`,
  );
  await dropFile(page.locator('main'), 'proof.html', await proof.text());
  await page.waitForSelector('[data-verdict=pass]');
});

studioTest('every board and the stage show the receipt of the draw', async (studio) => {
  await enter(studio.server);
  const stage = await studio.overlay('stage');
  for (const game of ['ring', 'picker', 'bingo', 'reels', 'wheel']) {
    const board = await studio.overlay(game);
    const { seq, receipt } = await studio.server.post(`/api/${game}/draw`, { speed: 'instant' });
    const hasText = `No. ${seq} ${receipt}`;
    for (const page of [board, stage]) await page.locator('[data-shown] .gd-receipt', { hasText }).waitFor();
    await board.close();
  }
});

/** A relay that has no round to give. */
async function emptyRelay(context) {
  const relay = createServer((_, response) => response.writeHead(425).end()).listen(0, '127.0.0.1');
  await once(relay, 'listening');
  context.after(() => relay.close().closeAllConnections());
  return { GLASSDRUM_DRAND_URL: `http://127.0.0.1:${relay.address().port}` };
}

studioTest(
  'one switch locks the list, and the overlay counts down under the whole hash',
  async (studio) => {
    await enter(studio.server);
    await studio.server.post('/api/settings', { delay_seconds: 600 });
    const [overlay, panel] = [
      await studio.overlay('picker', { width: 720, height: 720 }),
      await studio.panel({ game: 'picker' }),
    ];
    await panel.getByRole('button', { name: 'More…' }).click();
    await panel.getByRole('switch', { name: 'Let a public random number decide' }).check();
    await panel.keyboard.press('Escape');
    await panel.getByText('drand did not answer').waitFor();
    await pressAction(panel, 'Lock the list and draw');
    const hash = await overlay.locator('.picker-lock-hash').textContent();
    assert.equal(hash, (await studio.server.get('/api/picker')).lock.hash);
    await overlay.locator('.picker-lock-clock', { hasText: /^1[01]:\d\d$/ }).waitFor();
    await assertNothingClipped(overlay);
    await screenshot(overlay, 'lock', { over: 'busy' });
    await assertAccessible(panel);
    await screenshot(panel, 'lock-panel');

    await overlay.reload();
    assert.equal(await overlay.locator('.picker-lock-hash').textContent(), hash);
    await panel.getByRole('button', { name: 'Cancel the draw', exact: true }).click();
    await panel.locator('dialog input').fill('Wrong list');
    await panel.keyboard.press('Enter');
    await overlay.waitForSelector('.picker-lobby');
    assert.match(await (await studio.server.request('/api/ledger')).text(), /"cancels":\d+.*Wrong list/);
  },
  emptyRelay,
);

studioTest('the history offers to drop what is older than YouTube allows', async (studio) => {
  const panel = await studio.panel({ section: 'history', width: 300 });
  await panel.getByText('no more than 30 days').waitFor();
  assert.equal(await panel.getByLabel('Older than this many days').inputValue(), '30');
  await panel.getByRole('button', { name: 'Export and drop' }).click();
  await panel.getByText('Nothing is old enough').waitFor();
  await assertAccessible(panel);
});
