// What the panel says when the data is in trouble.

import assert from 'node:assert/strict';
import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { pressAction, studioTest, until } from './support/studio.js';

studioTest('a database that has been moved is an alarm until it is put back', async (studio) => {
  const panel = await studio.panel();
  const home = join(studio.server.data, 'glassdrum.db');
  const away = join(studio.server.data, 'moved.db');
  assert.equal(await panel.textContent('#alarm'), '');

  renameSync(home, away);
  await pressAction(panel, /./);
  await panel.locator('#alarm', { hasText: 'glassdrum.db was moved or deleted' }).waitFor();

  renameSync(away, home);
  await until(async () => (await panel.textContent('#alarm')) === '');
  assert.equal((await studio.server.get('/api/ring')).draws, 0);
});
