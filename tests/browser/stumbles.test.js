// The panel when something is slow, narrow, or happens behind the host's back.

import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { assertAccessible, assertNothingClipped, screenshot } from './support/screenshots.js';
import { press, studioTest, until } from './support/studio.js';

const DOCK = { width: 300, height: 600 };
const PHONE = { width: 360, height: 640 };
const firstName = (panel) => panel.getByRole('group', { name: 'Cell 1' }).getByLabel('Name');
const listed = (panel) => panel.locator('select[name=preset] option').allTextContents();

/** Holds requests back until it is opened, and lets later ones straight through. */
function gate() {
  let open;
  const opened = new Promise((resolve) => (open = resolve));
  return { open, opened };
}

studioTest(
  'a slow press shows that it is working, and a second one opens no second dialog',
  async (studio) => {
    const panel = await studio.panel({ section: 'overlays' });
    const answer = gate();
    let asked = 0;
    await panel.route('**/api/obs/scenes', async (route) => {
      asked++;
      await answer.opened;
      await route.continue();
    });
    const buttons = panel.getByRole('button', { name: 'Add to OBS' });
    await buttons.first().click();
    await panel.waitForSelector('body[data-waiting] .button[aria-busy]');
    for (const index of [0, 1]) await buttons.nth(index).click({ force: true });
    await screenshot(panel, 'working');

    answer.open();
    await panel.getByRole('dialog').waitFor();
    assert.deepEqual([asked, await panel.locator('dialog').count()], [1, 1]);
  },
);

studioTest('a frozen server is noticed with no press, and so is its return', async (studio) => {
  const panel = await studio.panel();
  studio.server.process.kill('SIGSTOP');
  await panel.locator('.phase', { hasText: 'Not answering' }).waitFor();
  assert.match(await panel.textContent('#alarm'), /not answering/);
  studio.server.process.kill('SIGCONT');
  await panel.locator('.phase', { hasText: 'Ready' }).waitFor();
});

studioTest('a mistake in any preset shows in the top bar, which leads to it', async (studio) => {
  const panel = await studio.panel({ section: 'history' });
  assert.ok(await panel.locator('#preset-alarm').isHidden());
  writeFileSync(join(studio.server.data, 'presets', 'harbour.toml'), 'game = "reels"\nrows = 99\n');
  await press(panel, 'Mistake in a setup');
  await panel.locator('.faults:visible', { hasText: 'harbour.toml' }).waitFor();
});

studioTest('an error names its field by the label that the host sees', async (studio) => {
  const editor = await studio.panel({ section: 'preset' });
  await editor.getByRole('group', { name: 'Cell 3' }).getByLabel('Weight').fill('0');
  await editor.getByText('Cell 3: “Weight” is 0, but it must be a whole number from 1 to 1000000.').waitFor();

  const giveaway = await studio.panel({ game: 'picker' });
  await press(giveaway, 'Rules…');
  for (const fold of ['Entry from chat', 'Extra tickets'])
    await giveaway.getByText(fold, { exact: true }).click();
  await giveaway.getByLabel('Tier 2').fill('500');
  await giveaway.keyboard.press('Tab');
  await giveaway.getByText('“Tier 2” must be a whole number from 0 to 100.').waitFor();
  await giveaway.getByLabel('Close entry after').fill('30 h');
  await giveaway.keyboard.press('Tab');
  await giveaway.getByText('Type a time from 1 s to 24 h').waitFor();

  await studio.server.post('/api/settings', { language: 'ru' });
  await editor.getByRole('group', { name: 'Ячейка 3' }).getByLabel('Вес').fill('0');
  await editor.getByText('Ячейка 3: «Вес» сейчас 0').waitFor();
});

studioTest('a switch stays as the host has put it while other news arrives', async (studio) => {
  const panel = await studio.panel({ game: 'picker' });
  const answer = gate();
  await panel.route('**/api/picker/configure', (route) => answer.opened.then(() => route.continue()));
  await press(panel, 'More…');
  const asWheel = panel.getByRole('switch', { name: 'Draw on a wheel' });
  await asWheel.check();
  await studio.server.post('/api/picker/add', { name: 'Ada' });
  await panel.getByText('1 entrant · 1 ticket').waitFor();
  assert.ok(await asWheel.isChecked());
  answer.open();
  await until(async () => (await studio.server.get('/api/picker')).wheel);
});

studioTest('the editor follows a switch of preset, and unsaved edits wait for theirs', async (studio) => {
  const panel = await studio.panel({ section: 'preset' });
  await firstName(panel).fill('Toffee');
  await panel.locator('select[name=preset]').selectOption('forfeits');
  await panel.getByText('forfeits.toml', { exact: true }).waitFor();
  assert.equal(await firstName(panel).inputValue(), (await studio.server.get('/api/ring')).cells[0].name);

  await panel.locator('select[name=preset]').selectOption('party');
  await panel.getByText('party.toml: not saved yet').waitFor();
  await press(panel, 'Save');
  await until(async () => (await studio.server.get('/api/ring')).cells[0].name === 'Toffee');
});

studioTest('the list of presets has no twins, and none bundled for another language', async (studio) => {
  const panel = await studio.panel({ section: 'preset' });
  await until(async () => (await listed(panel)).includes('Forfeits'));
  assert.doesNotMatch((await listed(panel)).join(), /\p{Script=Cyrillic}/u);

  await press(panel, 'Save as…');
  const title = panel.getByRole('dialog').getByLabel('Title');
  assert.equal(await title.inputValue(), 'Party 2');
  await title.fill('party ');
  assert.match(await title.evaluate((input) => input.validationMessage), /already have/);
  await press(panel, 'Cancel');

  const cells = [{ name: 'A' }, { name: 'B' }];
  await studio.server.post('/api/presets/create', { values: { game: 'ring', title: 'Party', cells } });
  await until(async () => (await listed(panel)).includes('Party (party-2.toml)'));
});

studioTest('the results card takes in a show that ends while it is open', async (studio) => {
  const panel = await studio.panel();
  await press(panel, 'Results');
  await panel.getByRole('dialog').getByText('Nothing has been drawn yet.').waitFor();
  const { results } = await studio.server.post('/api/ring/draw', { speed: 'fast', for: 'Ada' });
  await panel.locator('.summary .log li', { hasText: `Ada — ${results[0].name}` }).waitFor();
  await studio.server.post('/api/ring/end');
  await panel.getByRole('dialog').getByRole('button', { name: 'Start over' }).waitFor();
});

studioTest('on a phone the results card opens at its title, and History has room', async (studio) => {
  await studio.server.post('/api/ring/load', { preset: 'self-rewards' });
  for (const name of ['Konstantin_Konstantinopolsky', 'Ada', 'Maximiliane Oberhausen'])
    await studio.server.post('/api/ring/draw', { speed: 'instant', count: 10, for: name });
  const panel = await studio.panel(PHONE);
  await press(panel, 'Results');
  await panel.waitForSelector('.summary');
  await screenshot(panel, 'phone-results');
  assert.ok((await panel.locator('.summary h2').boundingBox()).y >= 0);
  await assertWordsAreWhole(panel, '.summary');

  await panel.keyboard.press('Escape');
  await panel.locator('nav [data-section=history]').click();
  await panel.waitForSelector('.history-lines');
  await screenshot(panel, 'phone-history', { fullPage: true });
  assert.ok((await panel.locator('.history-round').first().boundingBox()).width > PHONE.width * 0.75);
  await assertWordsAreWhole(panel, '.section[data-section=history]');
});

/** Fails if a word runs over two lines. */
async function assertWordsAreWhole(page, selector) {
  const { measured, broken } = await page.locator(selector).evaluate((root) => {
    const found = { measured: 0, broken: [] };
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      for (const word of walker.currentNode.data.matchAll(/\w+/g)) {
        const range = new Range();
        range.setStart(walker.currentNode, word.index);
        range.setEnd(walker.currentNode, word.index + word[0].length);
        found.measured++;
        if (range.getClientRects().length > 1) found.broken.push(word[0]);
      }
    }
    return found;
  });
  assert.ok(measured > 20);
  assert.deepEqual(broken, []);
}

studioTest('in a dock, nothing covers the field that is being typed in', async (studio) => {
  await studio.server.post('/api/reels/load', { preset: 'prize-machine' });
  for (const [game, path] of [
    ['ring', 'cells.3.weight'],
    ['reels', 'prizes.2.quantity'],
  ]) {
    const panel = await studio.panel({ game, section: 'preset', ...DOCK });
    const field = panel.locator(`[data-path="${path}"]`);
    await field.evaluate((input) => {
      const { top } = document.querySelector('.editor-foot').getBoundingClientRect();
      scrollBy(0, input.getBoundingClientRect().bottom - top + 1);
      input.focus({ preventScroll: true });
    });
    await panel.keyboard.type('-5');
    await panel.waitForSelector('.remarks .notice');
    const isInSight = (input) => {
      const { left, top, bottom } = input.getBoundingClientRect();
      return [top + 2, bottom - 2].every((y) => document.elementFromPoint(left + 12, y) === input);
    };
    await until(() => field.evaluate(isInSight));
    await screenshot(panel, `dock-editor-${game}`);
    await panel.close();
  }
});

studioTest("the reels' editor opens on its prizes, and unfolds a field that is wrong", async (studio) => {
  await studio.server.post('/api/reels/load', { preset: 'prize-machine' });
  const panel = await studio.panel({ game: 'reels', section: 'preset' });
  const coins = panel.locator('[data-path=coins]');
  await panel.getByRole('button', { name: 'Add a prize' }).waitFor();
  assert.ok((await panel.locator('.editor :is(input, select, textarea, button):visible').count()) < 40);
  await assertAccessible(panel);
  await screenshot(panel, 'reels-editor-folded');

  await panel.getByText('Reels, lines and bets').click();
  await coins.fill('0');
  await panel.getByText('Reels, lines and bets').click();
  await press(panel, 'Save');
  await coins.waitFor();
});

studioTest('Space stops Auto in the middle of a spin', async (studio) => {
  const panel = await studio.panel({ game: 'reels' });
  await studio.server.post('/api/reels/auto', { spins: 100 });
  await panel.waitForFunction(() => {
    const action = document.querySelector('#action');
    const isSpinning = document.querySelector('.phase').textContent.includes('Drawing');
    return isSpinning && action.matches('[aria-disabled=false]:not([data-settling])');
  });
  await panel.keyboard.press('Space');
  await until(async () => (await studio.server.get('/api/reels')).auto === null);
});

studioTest('the odds explain equal chances that are rounded apart, and only then', async (studio) => {
  const ringOf = (weights) =>
    `game = "ring"\n${weights.map((weight, index) => `[[cells]]\nname = "No. ${index}"\nweight = ${weight}\n`).join('')}`;
  const odds = await studio.overlay('odds?game=ring', { width: 760, height: 1080 });
  const note = odds.getByText('from rounding');
  await studio.server.play('ring', 'uneven', ringOf([1, 1, 1, 1, 1, 1, 1, 7]));
  await note.waitFor();
  await assertNothingClipped(odds);
  await screenshot(odds, 'odds-rounded', { over: 'dark' });
  await studio.server.play('ring', 'even', ringOf([1, 1, 3]));
  await odds.getByText('60.0%').waitFor();
  assert.equal(await note.count(), 0);
});
