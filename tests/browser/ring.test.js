// The ring from the panel to the audience.

import assert from 'node:assert/strict';
import { copied, pressAction, studioTest, until } from './support/studio.js';

const TWO_PRIZES =
  'game = "ring"\ntitle = "Pair"\n[[cells]]\nname = "Mug"\nquantity = 1\n[[cells]]\nname = ""\n[[cells]]\nname = "Hat"\nquantity = 2\n';

const wonCell = async (page) => Number(await page.locator('[data-cell][data-won]').getAttribute('data-cell'));
const litCells = (page) =>
  page.$$eval('[data-cell]', (cells) =>
    cells.flatMap((cell, index) =>
      getComputedStyle(cell.querySelector('.gd-light')).opacity === '1' ? index : [],
    ),
  );

/** The cell of the ledger's last draw. Every cell of `party` is named, so an item's index is its cell. */
async function storedCell(server) {
  const records = (await (await server.request('/api/ledger')).text())
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  return records.findLast((record) => record.type === 'draw').picks[0][1];
}

/** Withholds what the server sends after a show has begun, so that a slow machine is still in mid-show. */
async function holdInShow(context) {
  const held = [];
  await context.routeWebSocket(/\/ws\?/, (page) => {
    let isShowing = false;
    page
      .connectToServer()
      .onMessage(
        (message) => (
          isShowing ? held.push(() => page.send(message)) : page.send(message),
          (isShowing ||= message.includes('"showing"'))
        ),
      );
  });
  return () => until(() => held.length).then(() => held.forEach((send) => send()));
}

studioTest(
  'two overlays, one reloaded in mid-show, stop on the cell that the database holds',
  async (studio) => {
    const [steady, reloaded, panel] = [
      await studio.overlay('ring'),
      await studio.overlay('ring'),
      await studio.panel(),
    ];
    await panel.getByText('2 overlays').waitFor();

    // A starved machine may take longer to reload than the show lasts. That round proves less, so it is run again.
    await until(async () => {
      const receipt = () => reloaded.locator('.gd-receipt').textContent();
      const before = await receipt();
      await pressAction(panel, 'Draw');
      await until(async () => (await receipt()) !== before);
      await reloaded.reload();
      const joinedAs = await (
        await reloaded.waitForSelector('body[data-status]')
      ).getAttribute('data-status');
      const cell = await storedCell(studio.server);
      for (const page of [steady, reloaded, panel]) {
        assert.equal(await wonCell(page), cell);
        assert.deepEqual(await litCells(page), [cell]);
      }
      return joinedAs === 'showing';
    });
  },
);

studioTest(
  'the light stops on the result, while the odds and the result line wait for the end',
  async (studio) => {
    const release = await holdInShow(studio.context);
    await studio.server.play('ring', 'pair', TWO_PRIZES);
    const overlay = await studio.overlay('stage?odds=on');
    const oddsBefore = await overlay.textContent('.gd-sheet');

    const { results } = await studio.server.post('/api/ring/draw', { speed: 'show', for: 'Ada' });
    await overlay.waitForSelector('body[data-status="showing"]');
    await overlay.waitForFunction(() =>
      document.getAnimations().every((each) => each.playState === 'finished'),
    );

    assert.deepEqual(await litCells(overlay), [results[0].cell]);
    assert.equal(await overlay.textContent('.gd-sheet'), oddsBefore);
    assert.equal(await overlay.textContent('.gd-result'), 'Drawing forAda');
    await release();
    await overlay.waitForSelector('[data-won]');
    assert.equal(await overlay.textContent('.gd-result'), `Ada gets${results[0].name}`);
    assert.notEqual(await overlay.textContent('.gd-sheet'), oddsBefore);
    const { seq, receipt } = (await studio.server.get('/api/ring')).show;
    assert.equal(await overlay.textContent('.gd-receipt'), `To check this draw: No. ${seq} ${receipt}`);
  },
);

studioTest(
  'an overlay that sleeps through a show, as in a hidden scene, wakes on the result',
  async (studio) => {
    const overlay = await studio.overlay('ring');
    const devTools = await studio.context.newCDPSession(overlay);
    const { results } = await studio.server.post('/api/ring/draw', { speed: 'show' });
    await devTools.send('Page.setWebLifecycleState', { state: 'frozen' });
    await until(async () => (await studio.server.get('/api/ring')).status === 'ready');
    await devTools.send('Page.setWebLifecycleState', { state: 'active' });

    await until(() => overlay.locator('[data-won]').count());
    assert.deepEqual(await litCells(overlay), [results[0].cell]);
  },
);

studioTest('×10 stops when the prizes run out, and the results open for chat', async (studio) => {
  await studio.server.play('ring', 'pair', TWO_PRIZES);
  const [overlay, panel] = [await studio.overlay('ring'), await studio.panel()];
  await panel.getByLabel('Fast').check();
  await panel.getByLabel('×10').check();
  await pressAction(panel, 'Draw ×10');

  await panel.getByRole('button', { name: 'Copy for chat' }).click();
  await panel.getByText('Copied').waitFor();
  await copied(panel, (text) => text === 'Pair: 3 draws. Mug ×1, Hat ×2');
  assert.equal(await panel.locator('dialog .log li').count(), 3);
  await overlay.waitForSelector('.ring-card', { state: 'hidden' });
  assert.equal(await overlay.innerText('.ring-centre'), 'Round over');
  // These prizes have no pictures, so they are told in words.
  assert.match(await overlay.innerText('.gd-result'), /Mug · Hat\s×2|Hat\s×2 · Mug/);
  assert.equal(await overlay.getByText('Sold out').count(), 2);

  await panel.getByRole('dialog').getByRole('button', { name: 'Start over' }).click();
  await overlay.getByText('3 prizes to be won').waitFor();
  assert.equal(await overlay.locator('[data-won]').count(), 0);
});

studioTest('pages outlive a crash in mid-show, and the panel says so meanwhile', async (studio) => {
  const [overlay, panel] = [await studio.overlay('ring'), await studio.panel()];
  await panel.waitForSelector('.gd-sheet');
  const { results } = await studio.server.post('/api/ring/draw', { speed: 'show' });
  await studio.server.kill();

  await panel.getByRole('alert').getByText('glassdrum has stopped').waitFor();
  assert.equal(await panel.getAttribute('#action', 'aria-disabled'), 'true');
  assert.ok(await overlay.locator('.gd-cabinet').isVisible());

  await studio.server.start();
  assert.equal(await wonCell(overlay), results[0].cell);
  await panel.getByText('1 overlay').waitFor();
  assert.equal(await panel.textContent('#alarm'), '');
});

studioTest('an overlay that lost its connection while fetching a game recovers', async (studio) => {
  await studio.context.route('**/ring/centre.js', (route) => route.abort(), { times: 1 });
  const overlay = await studio.page('/overlay/ring');
  await overlay.getByText('15 prizes to be won').waitFor();
  assert.match(studio.errors.splice(0).join(), /dynamically imported module/);
});

studioTest('the odds table never rounds a chance away, and names stay text', async (studio) => {
  const cells = '[[cells]]\nname = "<img src=x>"\n[[cells]]\nname = "No"\nkind = "blank"\nweight = 1000000\n';
  await studio.server.play('ring', 'slim', `game = "ring"\n${cells}`);
  const odds = await studio.overlay('odds?game=ring');

  const rows = await odds.$$eval('tbody tr', (all) =>
    all.map((row) => [...row.cells].map((cell) => cell.textContent)),
  );
  assert.deepEqual(rows, [
    ['<img src=x>', '1', '∞', '<0.1%'],
    ['No', '1,000,000', '∞', '100.0%'],
  ]);
});
