// Pages run in Chromium 102, which is as old as the browser in OBS 28. Tests run in Node.

import js from '@eslint/js';
import compat from 'eslint-plugin-compat';
import globals from 'globals';

/** Methods that the compat plugin misses, since it can't tell what they are called on. */
const NEWER_METHODS = [
  'toSorted',
  'toReversed',
  'toSpliced',
  'with',
  'groupBy',
  'withResolvers',
  'fromAsync',
  'isWellFormed',
  'toWellFormed',
  'union',
  'intersection',
  'difference',
  'symmetricDifference',
  'isSubsetOf',
  'isSupersetOf',
  'isDisjointFrom',
  'toArray',
  'showPopover',
  'hidePopover',
  'togglePopover',
  'checkVisibility',
  'startViewTransition',
  'canParse',
  'requestClose',
];

export default [
  { ignores: ['target'] },
  js.configs.recommended,
  { rules: { eqeqeq: ['error', 'smart'], 'no-var': 'error', 'prefer-const': 'error' } },
  {
    files: ['overlays/**/*.js', 'panel/**/*.js', 'viewer/**/*.js'],
    languageOptions: { ecmaVersion: 2022, globals: globals.browser },
    plugins: { compat },
    settings: { browsers: ['chrome 102'], lintAllEsApis: true },
    rules: {
      'compat/compat': 'error',
      'no-restricted-syntax': [
        'error',
        {
          selector: `CallExpression > MemberExpression.callee[property.name=/^(${NEWER_METHODS.join('|')})$/]`,
          message: 'Chromium 102 lacks this method.',
        },
        {
          selector: 'MemberExpression[property.name=/^(innerHTML|outerHTML|insertAdjacentHTML)$/]',
          message: "Users' text stays text: build elements with h().",
        },
      ],
    },
  },
  {
    files: ['overlays/**/*.js'],
    rules: {
      'no-restricted-imports': [
        'error',
        {
          patterns: [
            { group: ['**/texts.js'], message: "Boards speak the audience's language: use audience.js." },
          ],
        },
      ],
    },
  },
  {
    files: ['tests/**/*.js', 'benches/**/*.js', 'packaging/*.js', '*.js'],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
