// Films a page as it plays, for the README. It needs ffmpeg.

import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const FRAMES_PER_SECOND = 15;

/** Saves what the page shows while `action` runs, as an animated WebP that loops. */
export async function film(page, path, action) {
  const folder = mkdtempSync(join(tmpdir(), 'glassdrum-film-'));
  const tab = await page.context().newCDPSession(page);
  const frames = [];
  tab.on('Page.screencastFrame', ({ data, metadata, sessionId }) => {
    const file = `${frames.length}.jpg`;
    writeFileSync(join(folder, file), data, 'base64');
    frames.push({ file, at: metadata.timestamp });
    tab.send('Page.screencastFrameAck', { sessionId }).catch(() => {});
  });
  await tab.send('Page.startScreencast', { format: 'jpeg', quality: 95 });
  await action();
  await tab.send('Page.stopScreencast');

  // The browser sends a frame only when the picture changes, so each lasts until the next.
  const endedAt = Date.now() / 1000;
  const lasting = ({ file, at }, index) =>
    `file ${file}\nduration ${(frames[index + 1]?.at ?? endedAt) - at}\n`;
  const list = join(folder, 'frames.txt');
  writeFileSync(list, `${frames.map(lasting).join('')}file ${frames.at(-1).file}\n`);
  const input = ['-v', 'error', '-y', '-f', 'concat', '-i', list];
  const output = [
    '-vf',
    `fps=${FRAMES_PER_SECOND}`,
    '-c:v',
    'libwebp_anim',
    '-quality',
    '40',
    '-loop',
    '0',
    path,
  ];
  execFileSync('ffmpeg', [...input, ...output]);
  rmSync(folder, { recursive: true });
}
