// Fails on CSS that Chromium 102, as old as the browser in OBS 28, does not know. The facts are MDN's.

import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import postcss from 'postcss';

const FLOOR = 102;
const { css } = createRequire(import.meta.url)('@mdn/browser-compat-data');
const NEWER_UNITS = /\d(?:[dsl]v(?:h|w|i|b|min|max)|v[ib]|cq(?:w|h|i|b|min|max)|r?lh|r?cap|r?ic|rex|rch)\b/;
/** MDN files `linear()` and a few others under names that differ from the function's. */
const FUNCTIONS = {
  ...css.types,
  ...css.types.color,
  ...css.types.image,
  ...css.types.gradient,
  linear: css.types['easing-function']['linear-function'],
};

function isTooNew(feature, prefix) {
  if (!feature?.__compat) return false;
  const works = (entry) =>
    entry.prefix === prefix &&
    !entry.alternative_name &&
    !entry.flags &&
    parseFloat(String(entry.version_added).replace('≤', '')) <= FLOOR;
  return ![feature.__compat.support.chrome].flat().some(works);
}

const names = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);

function newInDeclaration({ prop, value }) {
  const plain = value.replace(/"[^"]*"|--[\w-]+/g, '');
  const property = css.properties[prop];
  return [
    isTooNew(property) && prop,
    ...names(plain, /([a-z-]+)\(/g)
      .filter((name) => isTooNew(FUNCTIONS[name]))
      .map((name) => `${name}()`),
    ...names(plain, /(?<![\w#-])([a-z-]+)(?![\w(-])/g)
      .filter((word) => isTooNew(property?.[word]))
      .map((word) => `${prop}: ${word}`),
    plain.match(NEWER_UNITS)?.[0],
    /(rgb|hsl|hwb)a?\(from /.test(plain) && 'relative colours',
  ];
}

function newInNode(node) {
  if (node.type === 'decl') return newInDeclaration(node);
  if (node.type === 'comment') return [];
  const nesting = node.parent.type === 'rule' && 'nesting';
  if (node.type === 'atrule') {
    return [
      nesting,
      isTooNew(css['at-rules'][node.name]) && `@${node.name}`,
      node.name === 'media' && /[<>]/.test(node.params) && 'media ranges',
    ];
  }
  const pseudos = names(node.selector, /:([a-z-]+)/g).filter(
    (name) => !name.startsWith('-moz-') && isTooNew(css.selectors[name]),
  );
  return [
    nesting,
    ...pseudos.map((name) => `:${name}`),
    /:nth-[a-z-]+\([^)]* of /.test(node.selector) && ':nth-child(of)',
  ];
}

/** What is too new in a style sheet, as `line: feature`. */
export function tooNew(text) {
  const found = [];
  postcss.parse(text).walk((node) => {
    found.push(
      ...newInNode(node)
        .filter(Boolean)
        .map((feature) => `${node.source.start.line}: ${feature}`),
    );
  });
  return found;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const files = ['overlays', 'panel', 'viewer'].flatMap((folder) =>
    readdirSync(folder, { recursive: true }).map((name) => join(folder, name)),
  );
  for (const file of files.filter((name) => name.endsWith('.css'))) {
    for (const finding of tooNew(readFileSync(file, 'utf8'))) {
      console.error(`${file}:${finding} is newer than Chromium ${FLOOR}`);
      process.exitCode = 1;
    }
  }
}
