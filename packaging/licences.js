// Prints the licences of all that is built into the binary for a target. The usual tools read only a
// crate's own licence, and would miss those of the fonts and pictures that some crates carry.
// Usage: node packaging/licences.js TARGET

import { execFileSync } from 'node:child_process';
import { readFileSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';

const IS_LICENCE = /^(licen[cs]e|copying|copyright|notice|unlicense|ofl)(?!.*\.(rs|py|toml)$)/i;
const CREDITS = `glassdrum includes the work listed here.

Its emoji are Twemoji, copyright Twitter, Inc. and other contributors (https://github.com/jdecked/twemoji),
used unchanged under CC BY 4.0 (https://creativecommons.org/licenses/by/4.0/).
SQLite is in the public domain.`;

const target = process.argv[2];
const cargo = (/** @type {string[]} */ ...flags) =>
  execFileSync('cargo', [...flags, '--locked'], { encoding: 'utf8', maxBuffer: 2 ** 28 });
const linked = new Set(
  cargo('tree', '--target', target, '--edges', 'normal,no-proc-macro', '--prefix', 'none').match(
    /^\S+ v\S+/gm,
  ),
);
/** Used only by the build, which packs its pictures into the binary. */
const PACKED = 'twemoji-assets';
const { packages } = JSON.parse(cargo('metadata', '--format-version', '1', '--filter-platform', target));

/** Each text, with the crates that have it. @type {Map<string, Set<string>>} */
const texts = new Map();
console.log(`${CREDITS}\n`);
for (const { name, version, license, authors, repository, source, manifest_path: manifest } of packages) {
  if (!source || !(linked.has(`${name} v${version}`) || name === PACKED)) continue;
  const by = authors.map((/** @type {string} */ author) => author.replace(/ *<.*>/, '')).join(', ');
  console.log([`${name} ${version}`, license, by, repository].filter(Boolean).join('; '));
  for (const entry of readdirSync(dirname(manifest), { recursive: true, withFileTypes: true })) {
    if (!entry.isFile() || !IS_LICENCE.test(entry.name)) continue;
    const text = readFileSync(join(entry.parentPath, entry.name), 'utf8').trim();
    texts.set(text, (texts.get(text) ?? new Set()).add(name));
  }
}
for (const [text, names] of texts) console.log(`\n${'='.repeat(80)}\n${[...names].join(', ')}\n\n${text}`);
