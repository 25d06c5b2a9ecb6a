// What a page costs: nothing while idle, no script while the light runs, and no growth over many shows.

import assert from 'node:assert/strict';
import { settled } from './support/screenshots.js';
import { studioTest, until } from './support/studio.js';

const ENDLESS =
  'game = "ring"\n[[cells]]\nname = "Tea"\nemoji = "🍵"\n[[cells]]\nname = "Cake"\nemoji = "🍰"\n';

studioTest('a show animates only what the compositor can, and then everything rests', async (studio) => {
  await studio.context.addInitScript(() => {
    const { animate } = Element.prototype;
    window.animated = new Set();
    window.requestAnimationFrame = () => window.animated.add('a scripted frame');
    Element.prototype.animate = function (...given) {
      const animation = animate.apply(this, given);
      for (const name of animation.effect.getKeyframes().flatMap(Object.keys)) {
        if (!/offset|easing|composite/i.test(name)) window.animated.add(name);
      }
      return animation;
    };
  });
  await studio.server.play('ring', 'endless', ENDLESS);
  const overlay = await studio.page('/overlay/stage');
  await until(() => overlay.locator('[data-shown]').count());
  await studio.server.post('/api/ring/draw', { speed: 'fast' });
  await until(() => overlay.locator('[data-won]').count());

  await until(() =>
    overlay.evaluate(() => document.getAnimations().length === 0 && !document.querySelector('.gd-confetti')),
  );
  assert.deepEqual(await overlay.evaluate(() => [...window.animated].sort()), ['opacity', 'transform']);
});

studioTest('nodes, listeners and heap stay flat over many draws', async (studio) => {
  await studio.server.play('ring', 'endless', ENDLESS);
  const overlay = await studio.overlay('stage', { width: 320, height: 180 });
  const devTools = await studio.context.newCDPSession(overlay);

  async function draw(count) {
    for (let done = 0; done < count; done++) {
      const { seq } = await studio.server.post('/api/ring/draw', { speed: 'instant' });
      await until(() =>
        overlay.evaluate(
          (text) => document.querySelector('.gd-receipt b')?.textContent === text,
          `No. ${seq}`,
        ),
      );
    }
    await settled(overlay);
    await overlay.waitForFunction(() => !document.querySelector('.gd-confetti'));
  }
  async function measure() {
    await devTools.send('HeapProfiler.collectGarbage');
    return {
      ...(await devTools.send('Memory.getDOMCounters')),
      ...(await devTools.send('Runtime.getHeapUsage')),
    };
  }
  await draw(20);
  const warm = await measure();
  await draw(60);

  const excess = ({ nodes, jsEventListeners, usedSize }) =>
    [
      nodes - warm.nodes >= 20 && `${warm.nodes} nodes became ${nodes}`,
      jsEventListeners - warm.jsEventListeners >= 10 &&
        `${warm.jsEventListeners} listeners became ${jsEventListeners}`,
      usedSize - warm.usedSize >= 1 << 20 && `a heap of ${warm.usedSize} bytes became ${usedSize}`,
    ].filter(Boolean);
  // The browser lets go of an ended animation only at a later frame. A leak stays, however long we wait.
  let grown;
  await until(async () => (grown = excess(await measure())).length === 0).catch(() =>
    assert.fail(grown.join(', ')),
  );
});
