// The wheel's geometry, motion, labels and pasted lists. These need no browser.

import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { luminance, mix, parse, contrast } from '../../overlays/shared/palette.js';
import { veilFor, veilKeyframes } from '../../overlays/wheel/blur.js';
import { sliceAt, spansOf, stopIn, underPointer } from '../../overlays/wheel/geometry.js';
import { LINE_HEIGHT, fitLabel } from '../../overlays/wheel/labels.js';
import { crossings, flickKeyframes, thinned, turning } from '../../overlays/wheel/motion.js';
import { savedWheels, slicesOfLines } from '../../panel/wheel/paste.js';
import { flashesPerSecond } from './support/screenshots.js';

const hash = (seed) => createHash('sha256').update(String(seed)).digest('hex').slice(0, 16);
const below = (bound, seed) => parseInt(hash(seed).slice(-8), 16) % bound;
const uneven = (count) => Array.from({ length: count }, (_, at) => 1 + below(30, `${count}/${at}`) ** 3);
const read = (path) => readFileSync(new URL(path, import.meta.url), 'utf8');

for (const count of [2, 24, 200])
  test(`of ${count} uneven slices, each is as wide as its chance and the pointer stops in the one drawn`, () => {
    const weights = uneven(count);
    const [spans, total] = [spansOf(weights), weights.reduce((sum, weight) => sum + weight)];
    spans.forEach(({ from, to }, pick) => {
      assert.ok(Math.abs(to - from - weights[pick] / total) < 1e-12);
      for (const receipt of [hash(pick), '0'.repeat(16), 'f'.repeat(16)])
        for (const durationMs of [2000, 8000, 60_000]) {
          const turned = turning({
            from: below(100, pick) / 100,
            to: stopIn(spans[pick], receipt),
            durationMs,
          });
          // The slice is found by the ledger's own rule: the first whose running total passes the number.
          const number = underPointer(turned(durationMs)) * total;
          let running = 0;
          assert.equal(
            weights.findIndex((weight) => (running += weight) > number),
            pick,
          );
        }
    });
  });

test('the pointer stops as often in each twentieth of a slice, its edges too', () => {
  const bins = Array(20).fill(0);
  for (let seed = 0; seed < 20_000; seed++)
    bins[Math.floor((stopIn({ from: 0.25, to: 0.5 }, hash(seed)) - 0.25) * 80)]++;
  const chiSquare = bins.reduce((sum, seen) => sum + (seen - 1000) ** 2 / 1000, 0);
  assert.ok(chiSquare < 43.8, `${bins}`);
});

test('a spin starts where the wheel stood, winds up, and then only slows', () => {
  for (const durationMs of [2000, 8000, 60_000]) {
    const [turned, elsewhere] = [0.3, 0.9].map((from) => turning({ from, to: 0.6, durationMs }));
    assert.ok(Math.abs(underPointer(turned(0)) - 0.3) < 1e-9);
    assert.ok(turned(200) < turned(0));
    const thrownMs = Math.min(1600, durationMs / 3);
    const speed = (atMs) => turned(atMs + 10) - turned(atMs);
    for (let atMs = thrownMs; atMs < durationMs - 30; atMs += 10) {
      assert.ok(speed(atMs + 10) > 0 && speed(atMs + 10) < speed(atMs), `at ${atMs}`);
      assert.equal(turned(atMs), elsewhere(atMs));
    }
  }
});

test('ticks and flicks follow the pegs, and the last is the slice that was drawn', () => {
  for (const count of [2, 24, 200]) {
    const spans = spansOf(uneven(count));
    const turned = turning({ from: 0, to: stopIn(spans[1], hash(count)), durationMs: 8000 });
    const ticks = thinned(crossings(turned, spans, 8000), 70);
    assert.equal(ticks.at(-1).slice, 1);
    ticks.slice(1).forEach(({ atMs }, index) => assert.ok(atMs - ticks[index].atMs >= 70));
    const frames = flickKeyframes(ticks, turned, 8000);
    frames.slice(1).forEach(({ offset }, index) => assert.ok(offset >= frames[index].offset && offset <= 1));
    assert.deepEqual(frames.at(-1), { offset: 1, transform: 'rotate(0deg)' });
  }
});

function opacityAt(keyframes, progress) {
  const next = keyframes.findIndex(({ offset }) => offset > progress);
  if (next < 1) return 0;
  const [from, to] = keyframes.slice(next - 1, next + 1);
  return from.opacity + ((to.opacity - from.opacity) * (progress - from.offset)) / (to.offset - from.offset);
}

test("the flash limit holds whatever the host's colours", () => {
  const colours = ['#000000', '#ffffff'].map(parse);
  const veil = veilFor(colours);
  for (const count of [2, 8, 24, 200])
    for (const durationMs of [2000, 8000, 30_000]) {
      const spans = spansOf(count === 24 ? uneven(count) : Array(count).fill(1));
      const turned = turning({ from: 0.7, to: 0.2, durationMs });
      const keyframes = veilKeyframes(turned, spans, veil.opacity, durationMs) ?? [];
      const flashes = (place, frames) =>
        flashesPerSecond((atMs) => {
          const colour = colours[sliceAt(spans, underPointer(turned(atMs) - place)) % 2];
          return luminance(mix(colour, veil.colour, opacityAt(frames, atMs / durationMs)));
        }, durationMs);
      for (const place of [0, 0.13, 0.37, 0.5, 0.81])
        assert.ok(
          flashes(place, keyframes) <= 3,
          `${count} in ${durationMs} at ${place}: ${flashes(place, keyframes)}`,
        );
      if (count > 2) assert.ok(flashes(0, []) > 3);
    }
});

test("each theme's slices need no veil, and their labels stand out", () => {
  const themes = read('../../overlays/wheel/style.css').match(/\{[^{}]*--gd-slice-1:[^}]*\}/g);
  assert.equal(themes.length, 4);
  for (const theme of themes) {
    const colours = [...theme.matchAll(/--gd-slice-(?:\d|blank): (#\w+)/g)].map(([, colour]) =>
      parse(colour),
    );
    const ink = parse(theme.match(/--gd-slice-ink: (#\w{6})/)?.[1] ?? '#ffffff');
    assert.equal(veilFor(colours).opacity, 0, theme);
    for (const colour of colours) assert.ok(contrast(colour, ink) >= 4.5, `${colour}`);
  }
});

test('a label stays in its slice, whole if it can be', () => {
  const measure = (text) => 0.6 * [...text].length;
  const texts = ['Go', 'Inverted mouse for 10 minutes', 'W'.repeat(80), 'a b '.repeat(20).trim()];
  for (const turns of [1, 0.5, 0.3, 1 / 12, 1 / 24, 1 / 60, 1 / 200])
    for (const text of texts) {
      const { size, lines, end } = fitLabel(text, { turns, inner: 98, outer: 386 }, measure);
      const [half, start] = [
        (lines.length * size * LINE_HEIGHT) / 2,
        end - Math.max(...lines.map(measure)) * size,
      ];
      assert.ok(lines.length > 0 && start >= 98 && Math.hypot(end, half) <= 386.001, text);
      assert.ok(Math.atan2(half, start) <= Math.PI * turns + 1e-9, text);
      assert.ok(
        lines.join('').replaceAll(' ', '') === text.replaceAll(' ', '') || lines.at(-1).endsWith('…'),
      );
      if (turns >= 1 / 12 && text.length < 30) assert.ok(lines.join(' ') === text && size >= 28);
    }
  assert.equal(fitLabel('Go', { turns: 0.001, inner: 98, outer: 386 }, measure), null);
});

test('pasted lines and saved wheels keep their weights and colours', () => {
  assert.deepEqual(slicesOfLines('🎤 Sing\r\n\nTop 10\t3\n🎲\nSing'), [
    { name: 'Sing', emoji: '🎤' },
    { name: 'Top 10', weight: 3 },
    { name: '🎲' },
    { name: 'Sing' },
  ]);
  const brief = ({ slices }) => slices.map(({ name, weight, colour }) => `${name} ${weight} ${colour}`);
  const [wheel] = savedWheels(read('../data/lists/wheel-entries.wheel'));
  assert.deepEqual([wheel.title, wheel.spin_seconds], ['March giveaway', 10]);
  assert.deepEqual(brief(wheel), [
    'MossyKettle 1 #3369E8',
    'pebble_owl42 3 #EEB211',
    '@TinLantern 1 #3369E8',
    'mossykettle 4 #D50F25',
  ]);
  const halves = {
    wheelConfigs: [{ entries: [{ text: 'A', weight: 0.5 }, { text: 'B' }] }, { names: ['C', 'D'] }],
  };
  assert.deepEqual(savedWheels(JSON.stringify(halves)).map(brief), [
    ['A 1 undefined', 'B 2 undefined'],
    ['C 1 undefined', 'D 1 undefined'],
  ]);
  assert.deepEqual(['Ada', 'null', '["Ada"]', '{"entries":"x"}'].flatMap(savedWheels), []);
});
