// The preview of a list: what it shows, what the host can change, and that only accepting it changes anything.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { assertAccessible, screenshot } from './support/screenshots.js';
import { ROOT } from './support/server.js';
import { dropFile, studioTest, until } from './support/studio.js';

const sample = (name) => readFileSync(join(ROOT, 'tests', 'data', 'lists', name));

async function drop(panel, name, bytes) {
  await dropFile(panel.locator('.giveaway'), name, bytes);
  return panel.locator('.import-dialog');
}

/** Waits until the preview lists exactly these names and tickets. */
function shows(dialog, expected) {
  const cells = () => dialog.locator('.import-people td').allTextContents();
  return until(async () => (await cells()).join() === expected.join());
}

async function listed(studio) {
  const { entrants } = await studio.server.get('/api/picker/entrants');
  return entrants.flatMap(({ name, weight }) => [name, weight]);
}

studioTest('a dropped file is previewed, and imported as the host chose', async (studio) => {
  const dialog = await drop(await studio.panel({ game: 'picker' }), 'March.csv', sample('excel-russian.csv'));
  await shows(dialog, ['Ёжик_в_шляпе', 5, 'Сонный барсук', 1, 'MossyKettle', 2, 'Чайник, но умный', 1]);
  await dialog.getByText('1 row left out: 0 tickets').click();
  await dialog.getByText('Row 8: Тётя Мотя').waitFor();
  await screenshot(dialog.page(), 'list-preview');
  await assertAccessible(dialog.page());

  await dialog.getByLabel('More tickets for that person').check();
  await dialog.getByLabel('Tickets', { exact: true }).selectOption('none');
  const chosen = [
    'Ёжик_в_шляпе',
    2,
    'Сонный барсук',
    1,
    'MossyKettle',
    1,
    'Тётя Мотя',
    1,
    'Чайник, но умный',
    1,
  ];
  await shows(dialog, chosen);
  assert.deepEqual(await listed(studio), []);

  await dialog.getByRole('button', { name: 'Use this list' }).click();
  await dialog.waitFor({ state: 'detached' });
  assert.deepEqual(await listed(studio), chosen);
});

studioTest('pasted names stay text, and a refused file can be mended in the preview', async (studio) => {
  const panel = await studio.panel({ game: 'picker' });
  await panel.getByRole('button', { name: 'List…' }).click();
  await panel.getByLabel('Names, one to a line').fill('<b>Ada</b>\n@Bo');
  await panel.getByRole('button', { name: 'Preview names' }).click();
  await shows(panel.locator('.import-dialog'), ['<b>Ada</b>', 1, 'Bo', 1]);
  await panel.getByRole('button', { name: 'Use this list' }).click();
  await panel.getByText('2 entrants added').waitFor();

  const dialog = await drop(panel, 'late.csv', 'Name,Weight,Tickets\nCy,1,2\nDi,1,lots');
  const add = dialog.getByRole('button', { name: 'Add to the entrants' });
  await dialog.getByText('More than one column could be the tickets').waitFor();
  await dialog.getByLabel('Tickets', { exact: true }).selectOption('C');
  await dialog.getByRole('status').getByText('Row 3: "lots" is not a number of tickets').waitFor();
  assert.ok(
    (await add.isDisabled()) &&
      (await dialog.getByRole('button', { name: 'Replace 2 entrants' }).isDisabled()),
  );
  await screenshot(panel, 'list-refused');

  await dialog.getByLabel("Leave out rows that can't be read").check();
  await add.click();
  await dialog.waitFor({ state: 'detached' });
  assert.deepEqual(await listed(studio), ['<b>Ada</b>', 1, 'Bo', 1, 'Cy', 2]);
});

studioTest(
  'a raffle with a row for each ticket is asked about, with what each answer gives',
  async (studio) => {
    const panel = await studio.panel({ game: 'picker' });
    const dialog = await drop(panel, 'rifa.csv', sample('row-per-ticket.csv'));
    const question = dialog.getByRole('group', { name: 'What does a repeat mean?' });
    const use = dialog.getByRole('button', { name: 'Use this list' });
    await question.getByText('3 entrants, 3 tickets: MAITE, IKER, ROSALIA').waitFor();
    await question.getByText('3 entrants, 11 tickets: MAITE ×7, IKER, ROSALIA ×3').waitFor();
    assert.ok(await use.isDisabled());
    assert.equal(await dialog.getByText('--repeats').count(), 0);
    await screenshot(panel, 'list-question');
    await assertAccessible(panel);

    await question.getByLabel('More tickets for that person').check();
    await shows(dialog, ['MAITE', 7, 'IKER', 1, 'ROSALIA', 3]);
    await use.click();
    await dialog.waitFor({ state: 'detached' });
    assert.deepEqual(await listed(studio), ['MAITE', 7, 'IKER', 1, 'ROSALIA', 3]);
  },
);

studioTest('questions come one at a time, and money earns a ticket per amount', async (studio) => {
  const panel = await studio.panel({ game: 'picker' });
  const dialog = await drop(panel, 'gifts.csv', 'Name,Points,Given\nAda,2,$7.50\nBo,9,$4\nAda,1,$2.50');
  const repeats = dialog.getByRole('group', { name: 'What does a repeat mean?' });
  await dialog.getByRole('radio', { name: 'One each' }).waitFor();
  assert.equal(await repeats.count(), 0);
  await dialog.getByRole('radio', { name: 'The number in column "Points"' }).check();
  await repeats.waitFor();

  await dialog.getByLabel('Tickets', { exact: true }).selectOption('C');
  await dialog.getByLabel('One ticket per').fill('5');
  await dialog.getByLabel('One ticket per').press('Tab');
  await shows(dialog, ['Ada', 2]);
  await screenshot(panel, 'list-money');
  await dialog.getByRole('button', { name: 'Use this list' }).click();
  await dialog.waitFor({ state: 'detached' });
  assert.deepEqual(await listed(studio), ['Ada', 2]);
});

studioTest('the preview fits a narrow dock in Russian', async (studio) => {
  await studio.server.post('/api/settings', { language: 'ru' });
  await studio.server.post('/api/picker/add', { name: 'Ада' });
  const panel = await studio.panel({ game: 'picker', width: 300, height: 900 });
  const rows = Array.from(
    { length: 70 },
    (_, index) => `Очень_длинное_имя_зрителя_без_пробелов_${index % 60};${index * 1000};Вопрос`,
  );
  const file = ['Как вас зовут на Twitch? Напишите точно как в чате;Билеты;Ещё', ...rows].join('\n');
  const dialog = await drop(panel, 'Ответы_на_форму_розыгрыша_восьмого_марта.csv', file);
  await dialog.getByText('60 участников', { exact: true }).waitFor();
  await screenshot(panel, 'list-preview-narrow');
  await dialog.getByText('Другие настройки чтения').click();
  await assertAccessible(panel);
  assert.equal(await dialog.evaluate((element) => element.scrollWidth - element.clientWidth), 0);
});
