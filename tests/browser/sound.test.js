// Which page plays, what it plays, and how loud.

import assert from 'node:assert/strict';
import { studioTest, until } from './support/studio.js';

/** Records the sounds that each page starts: 0 for a built-in note, else the file's length in seconds. */
const listen = (context) =>
  context.addInitScript(() => {
    window.heard = [];
    for (const { prototype } of [AudioScheduledSourceNode, AudioBufferSourceNode]) {
      const { start } = prototype;
      prototype.start = function (...times) {
        window.heard.push(this.buffer?.duration ?? 0);
        start.apply(this, times);
      };
    }
  });
const heard = (page) => page.evaluate(() => window.heard.splice(0));

async function show(studio, pages, speed = 'show') {
  const { seq } = await studio.server.post('/api/ring/draw', { speed });
  for (const page of pages)
    await page
      .locator('.gd-scene:not([data-status="showing"]) .gd-receipt', { hasText: `No. ${seq} ` })
      .waitFor();
}

function silence(seconds) {
  const bytes = Buffer.alloc(44 + seconds * 16_000);
  bytes.write('RIFF    WAVEfmt ');
  bytes.write('data', 36);
  for (const [at, value] of [
    [4, bytes.length - 8],
    [16, 16],
    [20, 0x10001],
    [24, 8000],
    [28, 16_000],
    [32, 0x100002],
    [40, bytes.length - 44],
  ])
    bytes.writeUInt32LE(value, at);
  return bytes;
}

studioTest('only one page plays, and another takes over when it is hidden', async (studio) => {
  await listen(studio.context);
  const [odds, muted] = [await studio.overlay('odds'), await studio.overlay('ring?sound=off')];
  const [first, second, panel] = [
    await studio.overlay('ring'),
    await studio.overlay('stage'),
    await studio.panel(),
  ];
  await show(studio, [first, second, muted, panel]);
  await until(async () => (await heard(first)).length);
  for (const page of [second, odds, muted, panel]) assert.deepEqual(await heard(page), []);

  await first.evaluate(() => {
    Object.defineProperty(document, 'hidden', { value: true });
    document.dispatchEvent(new Event('visibilitychange'));
    window.heard = [];
  });
  await show(studio, [first, second]);
  await until(async () => (await heard(second)).length);
  assert.deepEqual(await heard(first), []);
});

studioTest('a page that loads in mid-show is silent until the next one', async (studio) => {
  await listen(studio.context);
  await studio.context.addInitScript(() => {
    const note = () => (window.firstStatus ??= document.body?.dataset.status);
    new MutationObserver(note).observe(document, { subtree: true, attributeFilter: ['data-status'] });
  });
  // On a slow machine a show can end before the page is up, which would prove nothing.
  const overlay = await until(async () => {
    await studio.server.post('/api/ring/draw', { speed: 'show' });
    const page = await studio.overlay('ring');
    if ((await page.evaluate(() => window.firstStatus)) === 'showing') return page;
    await page.close();
  });
  await overlay.waitForSelector('[data-won]');
  assert.deepEqual(await heard(overlay), []);

  await show(studio, [overlay]);
  await until(async () => (await heard(overlay)).length);
});

studioTest("the host's own file replaces a sound, and volume 0 silences all", async (studio) => {
  await listen(studio.context);
  await studio.server.post('/api/sounds/tick', silence(0.25));
  const overlay = await studio.overlay('ring');
  await show(studio, [overlay]);
  await until(async () => (await heard(overlay)).includes(0.25));

  await studio.server.post('/api/settings', { volume: 0, theme: 'bright' });
  await overlay.waitForSelector('[data-theme="bright"]');
  await heard(overlay);
  await show(studio, [overlay], 'fast');
  assert.deepEqual(await heard(overlay), []);
});

studioTest('at the first volume every sound is audible and sits under speech', async (studio) => {
  const overlay = await studio.overlay('ring');
  const { volume } = (await studio.server.post('/api/settings')).settings;
  const peaks = await overlay.evaluate(async (percent) => {
    const [{ CUES, synthesise }, { gainAt }] = await Promise.all(
      ['synth', 'sound'].map((name) => import(`/assets/overlays/shared/${name}.js`)),
    );
    const peak = async (cue) => {
      const context = new OfflineAudioContext(1, 3 * 48_000, 48_000);
      synthesise(context.destination, cue, 0);
      const samples = (await context.startRendering()).getChannelData(0);
      return [
        cue,
        20 * Math.log10(gainAt(percent) * samples.reduce((most, each) => Math.max(most, Math.abs(each)), 0)),
      ];
    };
    return Object.fromEntries(await Promise.all(CUES.map(peak)));
  }, volume);

  for (const [cue, decibels] of Object.entries(peaks))
    assert.ok(decibels > -31 && decibels < -19.5, `${cue}: ${decibels} dBFS`);
  assert.ok(peaks.tick < peaks.fanfare - 5);
});

studioTest('the page that OBS has on air takes the sound from an older one', async (studio) => {
  await listen(studio.context);
  const [older, newer] = [await studio.overlay('ring'), await studio.overlay('stage')];
  const tell = (page, active) =>
    page.evaluate((detail) => dispatchEvent(new CustomEvent('obsSourceActiveChanged', { detail })), {
      active,
    });

  for (const [onAir, offAir] of [
    [newer, older],
    [older, newer],
  ]) {
    await tell(offAir, false);
    await tell(onAir, true);
    await heard(offAir);
    await heard(onAir);
    await show(studio, [older, newer], 'fast');
    await until(async () => (await heard(onAir)).length);
    assert.deepEqual(await heard(offAir), []);
  }
});

studioTest('a faint hum begins before the first sound of a show, and ends after the last', async (studio) => {
  await studio.context.addInitScript(() => {
    window.tones = [];
    const { start } = OscillatorNode.prototype;
    OscillatorNode.prototype.start = function (atS = this.context.currentTime) {
      window.tones.push({ hertz: this.frequency.value, atS, context: this.context });
      start.call(this, atS);
    };
  });
  const overlay = await studio.overlay('ring');
  await show(studio, [overlay], 'instant');
  await overlay.waitForFunction(() => window.tones.length > 1);

  const [hum, ...notes] = await overlay.evaluate(() =>
    window.tones.map(({ hertz, atS }) => ({ hertz, atS })),
  );
  assert.equal(hum.hertz, 30);
  assert.ok(notes.every(({ atS }) => atS - hum.atS >= 0.15));
  await overlay.waitForFunction(() => window.tones[0].context.state === 'suspended');
});
