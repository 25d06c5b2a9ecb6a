// The preset editor, on the ring.

import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { dropFile, studioTest, until } from './support/studio.js';

const GIF = 'R0lGODlhAQABAIAAAP8AAAAAACH5BAAAAAAALAAAAAABAAEAAAICRAEAOw==';
const cell = (panel, number) => panel.getByRole('group', { name: `Cell ${number}` });
const save = (panel) => panel.getByRole('button', { name: 'Save', exact: true }).click();
const ring = (studio, check) => until(async () => check(await studio.server.get('/api/ring')));

studioTest('percents follow the typing and match the server, and a draw erases nothing', async (studio) => {
  const panel = await studio.panel({ section: 'preset' });
  await cell(panel, 1).getByLabel('Name').fill('Toffee');
  await cell(panel, 1).getByLabel('Weight').fill('13');
  await cell(panel, 4).getByLabel('Name').fill('');
  await studio.server.post('/api/ring/draw', { speed: 'instant' });
  await panel.getByText('1 draw').waitFor();
  const typed = await panel.locator('.chance').allTextContents();
  await save(panel);

  await ring(studio, ({ cells }) => cells[0].name === 'Toffee');
  const { cells, draws } = await studio.server.get('/api/ring');
  assert.equal(draws, 1);
  assert.deepEqual(
    typed,
    cells.map((each) => (each ? (each.remaining === 0 ? 'Sold out' : `${each.percent.toFixed(1)}%`) : '—')),
  );
  assert.match(readFileSync(join(studio.server.data, 'presets', 'party.toml'), 'utf8'), /^# [^]*Toffee/);
});

studioTest('a bad value is marked and explained, and nothing is saved', async (studio) => {
  await studio.server.play(
    'ring',
    'mugs',
    'game = "ring"\n[[cells]]\nname = "Mug"\nquantity = 9\n[[cells]]\nname = "Hat"\nquantity = 1\n',
  );
  await studio.server.post('/api/ring/draw', { speed: 'instant', count: 5 });
  const panel = await studio.panel({ section: 'preset' });
  const [weight, quantity] = ['Weight', 'Quantity'].map((label) => cell(panel, 1).getByLabel(label));

  await weight.fill('0');
  await save(panel);
  await panel.getByText('This was not saved.').waitFor();
  assert.equal(await weight.getAttribute('aria-invalid'), 'true');
  assert.match(await panel.textContent('.remarks'), /Cell 1: “Weight” is 0/);

  await weight.fill('2');
  await quantity.fill('3');
  await save(panel);
  assert.match(
    await quantity.evaluate((input) => document.activeElement === input && input.validationMessage),
    /came out in this round/,
  );
  assert.equal((await studio.server.get('/api/ring')).cells[0].weight, 1);
});

studioTest('"Save as" leaves the original, and a bundled preset can be restored', async (studio) => {
  const panel = await studio.panel({ section: 'preset' });
  await cell(panel, 1).getByLabel('Name').fill('Toffee');
  await save(panel);
  await ring(studio, ({ cells }) => cells[0].name === 'Toffee');
  await panel.getByRole('button', { name: 'Restore the original' }).click();
  await panel.getByRole('dialog').getByRole('button', { name: 'Restore the original' }).click();
  await until(async () => (await cell(panel, 1).getByLabel('Name').inputValue()) === 'Candy');

  await cell(panel, 1).getByLabel('Name').fill('Fudge');
  await panel.getByRole('button', { name: 'Save as' }).click();
  await panel.getByRole('dialog').getByLabel('Title').fill('Friday');
  await panel.keyboard.press('Enter');
  await ring(studio, ({ preset, cells }) => preset === 'friday' && cells[0].name === 'Fudge');
  await panel.getByText('friday.toml', { exact: true }).waitFor();
  assert.doesNotMatch(readFileSync(join(studio.server.data, 'presets', 'party.toml'), 'utf8'), /Fudge/);
});

studioTest(
  'Save asks before it replaces edits made in the file, and loses neither version',
  async (studio) => {
    const path = join(studio.server.data, 'presets', 'party.toml');
    const panel = await studio.panel({ section: 'preset' });
    const name = cell(panel, 1).getByLabel('Name');
    async function editBothAndSave(inPanel, was, inFile) {
      await name.fill(inPanel);
      writeFileSync(path, readFileSync(path, 'utf8').replace(`"${was}"`, `"${inFile}"`));
      await ring(studio, ({ cells }) => cells[0].name === inFile);
      await save(panel);
    }

    await editBothAndSave('Toffee', 'Candy', 'Nougat');
    await panel.getByRole('button', { name: 'Cancel' }).click();
    assert.equal(await name.inputValue(), 'Toffee');
    await save(panel);
    await panel.getByRole('button', { name: "Use the file's version" }).click();
    await until(async () => (await name.inputValue()) === 'Nougat');
    assert.match(readFileSync(`${path}.bak`, 'utf8'), /Toffee/);

    await editBothAndSave('Fudge', 'Nougat', 'Praline');
    await panel.getByRole('button', { name: 'Use my version' }).click();
    await ring(studio, ({ cells }) => cells[0].name === 'Fudge');
    assert.match(readFileSync(`${path}.bak`, 'utf8'), /Praline/);

    await name.fill('Fudge again');
    await save(panel);
    await ring(studio, ({ cells }) => cells[0].name === 'Fudge again');
  },
);

studioTest('a picture dropped on a row reaches the overlay, and an SVG is refused', async (studio) => {
  const [overlay, panel] = [await studio.overlay('ring'), await studio.panel({ section: 'preset' })];
  await dropFile(cell(panel, 2), 'fake.png', '<svg xmlns="http://www.w3.org/2000/svg"/>');
  await panel.waitForSelector('.toast[data-tone="error"]');

  await dropFile(cell(panel, 2), 'red dot.gif', Buffer.from(GIF, 'base64'));
  await cell(panel, 2).locator('img[src*="/pictures/"]').waitFor();
  await save(panel);
  await overlay.waitForFunction(
    () => document.querySelector('[data-cell="1"] img[src*="/pictures/"]')?.naturalWidth === 1,
  );
});
