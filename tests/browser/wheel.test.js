// The wheels from the panel to the audience.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { assertAccessible, assertNothingClipped, screenshot, settled } from './support/screenshots.js';
import { ROOT } from './support/server.js';
import { dropFile, press, pressAction, studioTest, until } from './support/studio.js';

const SQUARE = { width: 1080, height: 1080 };

function unevenWheel(count, keys = '') {
  const slice = (_, at) => `{ name = "Slice ${at}", weight = ${1 + ((at * 7) % 11)} }`;
  return `game = "wheel"\n${keys}\nslices = [${Array.from({ length: count }, slice).join(',')}]`;
}

/** The slice whose painted shape holds the point just past the pointer's tip. */
const underPointer = (page) =>
  page.evaluate(() => {
    const { left, top, height } = document.querySelector('[data-pointer]').getBoundingClientRect();
    const holds = (path) =>
      path.isPointInFill(
        new DOMPoint(left - 4, top + height / 2).matrixTransform(path.getScreenCTM().inverse()),
      );
    return [...document.querySelectorAll('[data-slice] > path')]
      .filter(holds)
      .map((path) => Number(path.parentElement.dataset.slice));
  });

async function storedPick(server) {
  const lines = (await (await server.request('/api/ledger')).text()).trim().split('\n');
  return lines.map((line) => JSON.parse(line)).findLast((record) => record.type === 'draw').picks[0][1];
}

const names = async (server) => (await server.get('/api/wheel')).slices.map(({ name }) => name);

studioTest("the slice under the pointer is the ledger's pick, at 2, 24 and 200 slices", async (studio) => {
  const { server } = studio;
  const overlay = await studio.overlay('wheel', SQUARE);
  for (const count of [2, 24, 200]) {
    await server.play('wheel', `of-${count}`, unevenWheel(count));
    for (const speed of ['fast', 'instant', 'instant']) {
      const { seq } = await server.post('/api/wheel/draw', { speed });
      await overlay.getByText(`No. ${seq}`).waitFor();
      const pick = await storedPick(server);
      assert.equal(await overlay.locator('[data-won]').getAttribute('data-slice'), String(pick));
      await settled(overlay);
      // The browser's own hit test is too coarse for the last hundredth of a thin slice.
      const share = parseInt((await server.get('/api/wheel')).show.receipt.slice(0, 4), 16) / 0x10000;
      if (share > 0.03 && share < 0.97) assert.deepEqual(await underPointer(overlay), [pick]);
      assert.equal(await overlay.locator('.gd-result-text').textContent(), `Slice ${pick}`);
    }
  }
});

studioTest(
  'a page that is reloaded in mid-spin is on the same frame, and gives nothing away',
  async (studio) => {
    const { server } = studio;
    await server.play('wheel', 'long', unevenWheel(24, 'spin_seconds = 60'));
    const [steady, reloaded] = [await studio.overlay('wheel'), await studio.overlay('wheel')];
    await server.post('/api/wheel/draw', { speed: 'instant' });
    await steady.locator('[data-won]').waitFor();
    await server.post('/api/wheel/draw', { for: 'Ada' });
    await steady.getByText('Spinning for Ada').waitFor();
    await reloaded.reload();
    await reloaded.getByText('Spinning for Ada').waitFor();

    const spinOf = (page) =>
      page.evaluate(() => {
        const [spin] = document.querySelector('.wheel-disc').getAnimations();
        const frames = spin.effect.getKeyframes().map(({ transform }) => transform);
        return { startsAt: performance.timeOrigin + spin.startTime, afterTheThrow: frames.slice(50) };
      });
    const [one, other] = [await spinOf(steady), await spinOf(reloaded)];
    assert.deepEqual(one.afterTheThrow, other.afterTheThrow);
    assert.ok(one.afterTheThrow.length > 1000 && Math.abs(one.startsAt - other.startsAt) < 1000);
    assert.equal(await reloaded.locator('[data-won]').count(), 0);
  },
);

studioTest('a pasted list becomes a wheel of tasks that viewers can spin', async (studio) => {
  const { server } = studio;
  const [overlay, panel] = [await studio.overlay('wheel'), await studio.panel({ game: 'wheel' })];
  await press(panel, 'New wheel…');
  await panel.getByRole('dialog').getByLabel('Title').fill('Dares v1.2');
  await panel.getByRole('dialog').getByLabel('Its slices are').selectOption('task');
  await panel.getByLabel('Slices, one to a line').fill('🎤 <b>Sing</b>\nHop\t3');
  await press(panel, 'Make the wheel');
  await until(async () => (await names(server)).join() === '<b>Sing</b>,Hop');

  await panel.getByLabel('Fast').check();
  await pressAction(panel, 'Spin');
  await overlay.getByText('What must be done').waitFor();
  await press(panel, 'Let viewers spin it…');
  await panel.getByRole('switch', { name: /command|keyword/i }).check();
  await overlay.getByText('!wheel').waitFor();
  await server.post('/api/wheel/show', { wheel: 'wheel-of-prizes' });
  await panel.getByRole('button', { name: 'Show: Dares v1.2' }).waitFor();
  await server.post('/api/chat/message', { platform: 'kick', user_id: '1', name: 'Bo', text: '!wheel' });
  await overlay.getByText('What must be done · spun by Bo').waitFor();
  assert.equal((await server.get('/api/wins')).total, 0);
  await assertAccessible(panel);
  await screenshot(panel, 'wheel-panel');
});

studioTest(
  'a dropped Wheel of Names keeps its weights and colours, and is edited down to nothing',
  async (studio) => {
    const { server } = studio;
    const panel = await studio.panel({ game: 'wheel' });
    await dropFile(panel.locator('.wheel-own'), 'list.csv', 'Name;Weight\nMug;2\nCap;5');
    await until(async () => (await names(server)).join() === 'Mug,Cap');
    await dropFile(
      panel.locator('.wheel-own'),
      'march.wheel',
      readFileSync(join(ROOT, 'tests/data/lists/wheel-entries.wheel')),
    );
    const { slices } = await until(async () => {
      const view = await server.get('/api/wheel');
      return view.title === 'March giveaway' && view;
    });
    assert.deepEqual(
      slices.map(({ weight, colour }) => `${weight} ${colour}`),
      ['1 #3369E8', '3 #EEB211', '1 #3369E8', '4 #D50F25'],
    );

    await press(panel, 'Edit');
    const title = panel.locator('.editor [data-path="title"]:visible');
    await until(async () => (await title.inputValue()) === 'March giveaway');
    await press(panel, 'Remove: Slice 1');
    await press(panel, 'Remove: Slice 1');
    await panel.getByRole('group', { name: 'Slice 2' }).getByText('80.0%').waitFor();
    await panel.getByLabel('Remove each slice once it has come up').check();
    await assertAccessible(panel);
    await screenshot(panel, 'wheel-editor');
    await press(panel, 'Save');
    await until(async () => (await names(server)).length === 2);
    for (let spin = 0; spin < 2; spin++) await server.post('/api/wheel/draw', { speed: 'instant' });
    await pressAction(panel, 'Refill the wheel');
    await press(panel.getByRole('dialog'), 'Refill the wheel');
    await until(async () => !(await server.get('/api/wheel')).is_spent);
    await panel.setViewportSize({ width: 300, height: 900 });
    await assertAccessible(panel);
    await screenshot(panel, 'wheel-editor-narrow');
  },
);

studioTest('labels stay in their slices, and the longest is shown whole, in every theme', async (studio) => {
  const { server } = studio;
  const long = 'Играть одной левой рукой, напевая гимн, пока чат не скажет «хватит» три раза, ок';
  const labels = [
    long,
    'W'.repeat(80),
    'שלום עולם!',
    'Go',
    '星くず猫の罰ゲーム',
    ...Array(7).fill('Inverted mouse for 10 minutes'),
  ];
  const slices = labels.map((name, at) => `{ name = "${name}", emoji = "🎁", weight = ${1 + (at % 4)} }`);
  await server.play('wheel', 'wordy', `game = "wheel"\nslices = [${slices.join()}]`);
  const overlay = await studio.overlay('wheel', SQUARE);
  await until(
    async () =>
      (await server.post('/api/wheel/draw', { speed: 'instant', for: 'Ada' })).results[0].slice === 0,
  );
  for (const theme of ['neon', 'velvet', 'bright', 'broadcast']) {
    await server.post('/api/settings', { theme });
    await overlay.waitForSelector(`html[data-theme="${theme}"] .gd-result:has-text("хватит")`);
    await assertNothingClipped(overlay);
    const spilt = await overlay.$$eval('[data-slice] :is(text, image)', (parts) => {
      const isInside = (part) => {
        const path = part.closest('[data-slice]').querySelector('path');
        const toPath = path.getScreenCTM().inverse().multiply(part.getScreenCTM());
        const { x, y, width, height } = part.getBBox();
        // A line's box is taller than its letters.
        const corners = [x + 1, x + width - 1].flatMap((side) =>
          [0.2, 0.8].map((down) => new DOMPoint(side, y + height * down)),
        );
        return corners.every((corner) => path.isPointInFill(corner.matrixTransform(toPath)));
      };
      return parts.length > 24
        ? parts.filter((part) => !isInside(part)).map((part) => part.outerHTML)
        : ['labels are missing'];
    });
    assert.deepEqual(spilt, []);
    await screenshot(overlay, `wheel-${theme}`, { over: 'busy' });
  }
});

studioTest(
  "the picker's wheel grows as people join, and gives way to the roulette for a crowd",
  async (studio) => {
    const { server } = studio;
    const [overlay, panel] = [await studio.overlay('picker', SQUARE), await studio.panel({ game: 'picker' })];
    await press(panel, 'More…');
    await panel.getByRole('switch', { name: 'Draw on a wheel' }).check();
    await overlay.locator('[data-pointer]').waitFor();
    for (const [index, name] of ['Ada', 'Bo', 'Cy'].entries()) {
      await server.post('/api/picker/add', { name, weight: 1 + index });
      await until(async () => (await overlay.locator('[data-slice]').count()) === index + 1);
    }
    const { results } = await server.post('/api/picker/draw', { speed: 'fast' });
    assert.equal(
      await overlay.locator('[data-won]').getAttribute('data-slice'),
      String(await storedPick(server)),
    );
    assert.equal(await overlay.locator('.gd-result-text').textContent(), results[0].name);
    await assertNothingClipped(overlay);

    await server.post('/api/picker/draw', { speed: 'fast', count: 2 });
    await overlay.locator('.picker-grid').waitFor();
    await server.post('/api/picker/restart');
    await overlay.locator('[data-pointer]').waitFor();
    await server.post(
      '/api/picker/import',
      Array.from({ length: 201 }, (_, index) => `P${index}`).join('\n'),
    );
    await overlay.locator('[data-pointer]').waitFor({ state: 'detached' });
  },
);

studioTest(
  'Present spins at a click, and a slice that has run out leaves before the next spin',
  async (studio) => {
    const { server } = studio;
    await server.play(
      'wheel',
      'once',
      'game = "wheel"\nspin_seconds = 2\nremove_drawn = true\nslices = ["A", "B", "C"]',
    );
    const [stage, panel] = [await studio.overlay('stage'), await studio.panel({ game: 'wheel' })];
    await press(panel, 'Present');
    await panel.locator('.present .wheel-hub').click();
    const first = await stage.locator('[data-won]').getAttribute('data-slice');
    assert.equal(await stage.locator('[data-slice]').count(), 3);
    assert.equal((await server.get('/api/wheel')).draws, 1);

    await server.post('/api/wheel/draw');
    await stage.locator(`[data-slice="${first}"]`).waitFor({ state: 'detached' });
    assert.equal(await stage.locator('[data-slice]').count(), 2);
    assert.equal(
      await stage.locator('[data-won]').getAttribute('data-slice'),
      String(await storedPick(server)),
    );
  },
);

studioTest("a rehearsal puts back every wheel's stock", async ({ server }) => {
  await server.post('/api/wheel/draw', { wheel: 'wheel-of-games', speed: 'instant' });
  const { slices } = await server.get('/api/wheel');
  await server.post('/api/rehearsal', { on: true });
  for (const wheel of ['wheel-of-games', 'wheel-of-games', 'wheel-of-prizes'])
    await server.post('/api/wheel/draw', { wheel, speed: 'instant' });
  await server.post('/api/rehearsal', { on: false });
  const after = await server.get('/api/wheel');
  assert.deepEqual([after.wheel, after.preset, after.slices], ['wheel-of-games', 'wheel-of-games', slices]);
});
