// Bingo in a real browser: a game to its winner, a paper claim, the editor, printing and the player's page.

import assert from 'node:assert/strict';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { assertAccessible, assertNothingClipped, screenshot } from './support/screenshots.js';
import { ROOT } from './support/server.js';
import { pressAction, studioTest, until } from './support/studio.js';

const FULL = { width: 1920, height: 1080 };
const click = (page, name) => page.getByRole('button', { name, exact: true }).last().click();
const numbersIn = async (locator) => (await locator.allTextContents()).map(Number);
const ascending = (numbers) => [...numbers].sort((a, b) => a - b);

async function drawUntil(server, isDone) {
  while (!(await isDone(await server.get('/api/bingo'))))
    await server.post('/api/bingo/draw', { speed: 'instant' });
  return server.get('/api/bingo');
}

studioTest('a game is played to its winner', async (studio) => {
  const { server } = studio;
  const [overlay, strip] = [
    await studio.overlay('bingo', FULL),
    await studio.overlay('bingo?layout=compact', { width: 1600, height: 280 }),
  ];
  const [odds, panel] = [await studio.overlay('odds?game=bingo'), await studio.panel({ game: 'bingo' })];
  await panel.evaluate(() => (speechSynthesis.speak = ({ text }) => (window.said = text)));
  await panel.getByLabel('Speak the calls').check();
  await click(panel, 'Deal to names');
  await panel.getByLabel('Names, one to a line').fill('Ada\n<b>Zoë</b> 🎲\nBo');
  await click(panel, 'Deal to names');
  await overlay.getByText('3 cards in play').waitFor();

  // What the page holds at the moment that it starts the show.
  await overlay.evaluate(() => {
    const look = () =>
      document.body.dataset.status === 'showing' &&
      (window.early ??= [
        document.querySelector('.bingo-holder').textContent,
        document.querySelectorAll('[data-called]').length,
      ]);
    new MutationObserver(look).observe(document.body, { attributes: true });
  });
  await pressAction(panel, 'Draw ball');
  await overlay.waitForSelector('[data-called]');
  const { last } = await server.get('/api/bingo');
  assert.deepEqual(await overlay.evaluate(() => window.early), ['?', 0]);
  assert.equal(await overlay.textContent('.bingo-call'), last.call);
  assert.equal(await until(() => panel.evaluate(() => window.said)), last.call.replace(' ', ', '));
  await odds.getByText('Each ball (74 left)').waitFor();
  await overlay
    .getByText(/^needs \d$/)
    .first()
    .waitFor();

  const {
    called,
    stages,
    winning_cards: [card],
  } = await drawUntil(server, (view) => view.stages[0].win);
  const { name } = stages[0].win.winners[0];
  for (const page of [overlay, strip]) {
    await page.locator('.bingo-winner', { hasText: name }).waitFor();
    assert.deepEqual(
      await numbersIn(page.locator('.bingo-held').first().locator('[data-mark="won"]')),
      card.winning,
    );
    assert.deepEqual(
      await numbersIn(page.locator('.bingo-recent b')),
      called.slice(0, -1).slice(-5).reverse(),
    );
    await assertNothingClipped(page);
  }
  assert.deepEqual(await numbersIn(overlay.locator('[data-called]')), ascending(called));
  assert.equal(await overlay.textContent('.bingo-left b'), String(75 - called.length));
  await screenshot(overlay, 'bingo-winner', { over: 'busy' });
  await panel.locator('.bingo-stages', { hasText: name }).waitFor();

  await click(panel, 'Next stage');
  await overlay.locator('.bingo-stage', { hasText: 'Coverall' }).waitFor();
  assert.equal(await overlay.isVisible('.bingo-spotlight'), false);
  await drawUntil(server, (view) => view.remaining === 0);
  await panel.locator('#action[aria-disabled="true"]', { hasText: 'Draw ball' }).waitFor();
});

studioTest('a paper claim is checked, shown and awarded in a narrow dock', async (studio) => {
  const { server } = studio;
  await server.post('/api/bingo/load', { preset: 'three-stage-90' });
  await server.post('/api/bingo/cards', { count: 6 });
  const [overlay, panel] = [await studio.overlay('bingo'), await studio.panel({ game: 'bingo', width: 300 })];
  await panel.getByLabel('Card number').fill('4');
  await panel.getByText('Needs 5 more numbers').waitFor();
  await click(panel, 'Put on the overlay');
  await overlay.getByText('Not yet').waitFor();

  const { called } = await drawUntil(server, async () => (await server.get('/api/bingo/cards/4')).wins);
  await panel.getByText(`Wins on call ${called.length}`).waitFor();
  await panel.getByLabel("Winner's name").fill('Grandma');
  await assertAccessible(panel);
  await click(panel, 'Award the stage');
  await overlay.locator('.bingo-winner', { hasText: 'Grandma' }).waitFor();

  await click(panel, 'Start game');
  await panel.getByText('A game is under way').waitFor();
  await panel.getByRole('dialog').getByLabel('The next game keeps').selectOption('cards');
  await panel.getByRole('dialog').getByRole('button', { name: 'Start game' }).click();
  await overlay.getByText('Eyes down').waitFor();
  assert.equal((await server.get('/api/bingo')).cards, 6);
});

studioTest('a shape drawn in the editor is the pattern in play', async (studio) => {
  const panel = await studio.panel({ game: 'bingo', section: 'preset', height: 1400 });
  const stage = panel.getByRole('group', { name: 'Stage 1' });
  await stage.getByText('needs 41.4 balls').waitFor();
  await stage.getByRole('combobox').selectOption({ label: 'Own shape' });
  await panel.getByText('This shape needs no ball').waitFor();
  for (const cell of ['Column B, row 1', 'Column O, row 2']) await stage.getByLabel(cell).click();
  await stage.getByText('needs 50.7 balls').waitFor();
  await assertAccessible(panel);
  await click(panel, 'Save');
  await until(async () => (await studio.server.get('/api/bingo')).shapes[0] === '#........#'.padEnd(25, '.'));
});

studioTest('cards print on whole pages of either paper', async (studio) => {
  const { server } = studio;
  const panel = await studio.panel({ game: 'bingo' });
  await panel.evaluate(() => (window.print = () => (window.printed = true)));
  for (const [preset, count, paper, box] of [
    ['classic-75', 9, 'A4', /MediaBox \[0 0 59[45]/],
    ['three-stage-90', 18, 'Letter', /MediaBox \[0 0 612 792/],
  ]) {
    await server.post('/api/bingo/load', { preset });
    const { cards, code } = await server.post('/api/bingo/cards', { count });
    await panel.locator('.controls', { hasText: `${count} cards in play` }).waitFor();
    await click(panel, 'Print cards');
    await panel.getByLabel('Paper').selectOption({ label: paper });
    await click(panel, 'Print cards');
    await until(() => panel.evaluate(() => window.printed && delete window.printed));

    const slip = panel.locator('.bingo-slip').last();
    assert.match(await slip.locator('header').textContent(), new RegExp(`No. ${count}.*${code}`));
    assert.deepEqual(
      (await numbersIn(slip.locator('.bingo-card span'))).filter(Boolean),
      cards.at(-1).rows.flat().filter(Boolean),
    );
    const path = join(ROOT, 'tests', 'screenshots', `bingo-${preset}.pdf`);
    const pdf = (await panel.pdf({ path, preferCSSPageSize: true })).toString('latin1');
    assert.equal(pdf.match(/\/Type \/Page\b/g).length, 3);
    assert.match(pdf, box);
    await panel.keyboard.press('Escape');
  }
  assert.equal((await server.get('/api/bingo')).carry, 'cards');
});

studioTest("the player's page makes the server's cards with no server", async (studio) => {
  const { server } = studio;
  const panel = await studio.panel({ game: 'bingo' });
  await click(panel, "Player's page");
  await panel.getByLabel('The address').fill('example.com/b.html');
  await panel.getByText(`https://example.com/b.html#code=${(await server.get('/api/bingo')).code}`).waitFor();
  await panel.waitForFunction(() => document.querySelector('.bingo-share img').naturalWidth > 0);
  const [download] = await Promise.all([panel.waitForEvent('download'), click(panel, 'Save the page')]);
  const file = join(server.data, 'bingo.html');
  await download.saveAs(file);
  const sets = [];
  for (const preset of ['classic-75', 'three-stage-90']) {
    await server.post('/api/bingo/load', { preset });
    sets.push(await server.post('/api/bingo/cards', { count: 300 }));
  }
  await server.kill();

  const phone = await studio.context.newPage();
  const loaded = new Set();
  phone.on('request', (request) => loaded.add(request.url().split('#')[0]));
  await phone.setViewportSize({ width: 360, height: 700 });
  await phone.goto(pathToFileURL(file).href);
  await phone.getByLabel('Game code').fill(sets[0].code.replaceAll('-', ''));
  await click(phone, 'Show my card');
  await phone.getByRole('alert').getByText('Type the number').waitFor();
  await phone.getByLabel('Card number').fill('7');
  await click(phone, 'Show my card');
  await click(phone, String(sets[0].cards[6].rows[0][0]));
  await phone.reload();
  assert.deepEqual(await numbersIn(phone.locator('[aria-pressed="true"]')), [sets[0].cards[6].rows[0][0]]);
  await assertAccessible(phone);

  for (const { code, cards } of sets) {
    const shown = await phone.evaluate(async (ofGame) => {
      const all = [];
      for (let first = 1; first < 300; first += 6) {
        location.hash = `code=${ofGame}&card=${first}-${first + 5}`;
        await new Promise((resolve) => addEventListener('hashchange', resolve, { once: true }));
        for (const grid of document.querySelectorAll('.grid'))
          all.push(
            [...grid.querySelectorAll('button, span')].map((cell) => Number(cell.textContent) || null),
          );
      }
      return all;
    }, code);
    assert.deepEqual(
      shown,
      cards.map(({ rows }) => rows.flat()),
    );
  }
  assert.deepEqual([...loaded], [pathToFileURL(file).href]);
});
