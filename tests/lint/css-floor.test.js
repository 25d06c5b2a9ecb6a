import assert from 'node:assert/strict';
import { test } from 'node:test';
import { tooNew } from './css-floor.js';

test('the lint knows what Chromium 102 lacks', () => {
  const newer = [
    'a:has(b) {}',
    'a { b { top: 0 } }',
    '@container (width: 1px) {}',
    '@media (width > 1px) {}',
    'a { height: 1dvh }',
    'a { translate: 1px }',
    'a { color: color-mix(in srgb, red, blue) }',
    'a { color: oklch(0 0 0) }',
    'a { text-wrap: balance }',
    'a { mask-image: none }',
    'a { transition: top 1s linear(0, 1) }',
    'a { top: calc(sin(1deg) * 1px) }',
    'a { grid-template-rows: subgrid }',
  ];
  assert.deepEqual(
    newer.filter((css) => tooNew(css).length === 0),
    [],
  );
  assert.deepEqual(
    tooNew('@layer a { :is(a) { inset: 0; transform: scale(1) rotate(1deg); -webkit-mask-image: none } }'),
    [],
  );
});
