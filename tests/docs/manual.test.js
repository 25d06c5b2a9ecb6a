// The manual's examples are run or parsed, its links lead somewhere, and its routes exist.

import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { after, test } from 'node:test';
import Ajv from 'ajv';
import postcss from 'postcss';
import { parse as parseToml } from 'smol-toml';
import { BINARY, ROOT, Server } from '../browser/support/server.js';

const inFolder = (folder, ending) =>
  readdirSync(join(ROOT, folder), { recursive: true })
    .filter((name) => name.endsWith(ending))
    .map((name) => join(ROOT, folder, name));
const read = (path) => readFileSync(path, 'utf8');
const PAGES = [join(ROOT, 'README.md'), ...inFolder('docs', '.md')];
const BLOCKS = PAGES.flatMap((page) =>
  [...read(page).matchAll(/^```(\w*)\n([^]*?)^```/gm)].map(([, kind, text]) => ({ page, kind, text })),
);
const SCHEMA = JSON.parse(read(join(ROOT, 'docs', 'preset.schema.json')));
const fitsSchema = new Ajv().compile(SCHEMA);

const server = await new Server().start();
const scratch = mkdtempSync(join(tmpdir(), 'glassdrum-manual-'));
after(() => server.close().then(() => rmSync(scratch, { recursive: true })));

function glassdrum(command, text) {
  writeFileSync(join(scratch, 'example'), text);
  execFileSync(BINARY, [command, join(scratch, 'example')], { stdio: 'pipe' });
}

/** Runs a block's lines in a folder that has the files which the examples name. */
async function runShell(text) {
  const files = {
    'subscribers.csv': 'Username\nAda\n',
    'ledger.jsonl': await (await server.request('/api/ledger')).text(),
  };
  for (const [name, content] of Object.entries(files)) writeFileSync(join(scratch, name), content);
  cpSync(join(ROOT, 'presets'), join(scratch, 'presets'), { recursive: true });
  const env = {
    ...process.env,
    PATH: dirname(BINARY) + delimiter + process.env.PATH,
    TOKEN: server.token,
    HOME: scratch,
    XDG_DATA_HOME: scratch,
    no_proxy: '*',
  };
  cpSync(server.data, join(scratch, 'glassdrum'), { recursive: true });

  for (const line of text.replaceAll('\\\n', '').trim().split('\n')) {
    const [program] = line.split(' ');
    if (program === 'glassdrum' || program === 'curl') {
      const command = line
        .replace('http://127.0.0.1:7243', server.url)
        .replace(/^curl/, 'curl -sS --fail-with-body');
      const { status, stdout, stderr } = spawnSync('sh', ['-c', command], {
        cwd: scratch,
        env,
        encoding: 'utf8',
      });
      assert.equal(status, 0, `${line}\n${stdout}${stderr}`);
    } else {
      // These build the project or run this very test.
      assert.ok(['cargo', 'npm'].includes(program) || existsSync(join(ROOT, program)), line);
    }
  }
}

const CHECKS = {
  toml(text) {
    glassdrum('check', text);
    assert.ok(fitsSchema(parseToml(text)), JSON.stringify(fitsSchema.errors));
  },
  jsonl: (text) => glassdrum('verify', text),
  json: JSON.parse,
  css: postcss.parse,
  js: (text) => execFileSync(process.execPath, ['--input-type=module', '--check'], { input: text }),
  sh: runShell,
};

test('every example is run or parsed', async (context) => {
  assert.ok(BLOCKS.length > 10);
  // Diagrams, formulas and sample output are not input to anything.
  for (const { page, kind, text } of BLOCKS.filter(({ kind }) => !['', 'text'].includes(kind))) {
    await context.test(
      `${page.slice(ROOT.length)}: ${text.split('\n')[0]}`,
      async () => void (await CHECKS[kind](text)),
    );
  }
});

test('every link leads to a file and a heading', () => {
  const anchors = (path) =>
    read(path)
      .match(/^#+ .*/gm)
      .map((heading) =>
        heading
          .replace(/^#+ |[^\w -]/g, '')
          .toLowerCase()
          .replaceAll(' ', '-'),
      );
  for (const page of PAGES) {
    for (const [link, file, anchor] of read(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)) {
      const target = file ? join(dirname(page), file) : page;
      assert.ok(existsSync(target) && (!anchor || anchors(target).includes(anchor)), `${page}: ${link}`);
    }
  }
});

test('every page can be reached from the README, and every picture is used', () => {
  const reached = new Set([PAGES[0]]);
  for (const page of reached) {
    if (!page.endsWith('.md')) continue;
    for (const [, file] of read(page).matchAll(/\]\((?!https?:)([^)#]+)/g))
      reached.add(join(dirname(page), file));
  }
  const lost = [...PAGES, ...inFolder('docs/pictures', '')].filter((path) => !reached.has(path));
  assert.deepEqual(lost, []);
});

test('the guide has no routes, and names only buttons that the panel or OBS has', () => {
  const texts = inFolder('locales/en', '.json').map(read).join('\n').replaceAll('’', "'");
  const ELSEWHERE =
    /→|^(Refresh|Browser|Website|Local file|Control audio via OBS|Enable WebSocket server|Authentication|Privacy & Security)$/;
  const pages = inFolder('docs/guide', '.md');
  assert.ok(pages.length > 5);
  for (const page of pages) {
    assert.doesNotMatch(read(page), /\/api\/|\/trigger\/|\b(POST|40\d|503)\b/, page);
    for (const [, name] of read(page).matchAll(/\*\*(.+?)\*\*/g))
      assert.ok(ELSEWHERE.test(name) || texts.includes(name), `${page}: ${name}`);
  }
});

test('every route that the manual names exists', async () => {
  const nowhere = (await server.request('/api/nowhere').catch((error) => error.message))
    .split(': ')
    .slice(1)
    .join(': ');
  const routes = new Set(
    PAGES.flatMap((page) => read(page).match(/(GET|POST) \/api\/[\w./-]+(?=[`?])/g) ?? []),
  );
  assert.ok(routes.size > 40);
  for (const route of routes) {
    const [method, path] = route
      .replace('GAME', 'ring')
      .replace('presets/ID', 'presets/party')
      .replace('/ID', '/1')
      .replace('NAME', 'tick')
      .split(' ');
    // No route accepts this field, so none of them does anything.
    const answer = await server
      .request(path, { method, body: method === 'POST' ? '{"?":0}' : undefined })
      .catch((error) => error.message);
    assert.ok(typeof answer !== 'string' || !answer.endsWith(nowhere), route);
  }
});

const validators = new Map();

/** Compiling takes long enough for the server to drop an idle connection, so each rule is compiled once. */
function fits(rule, value) {
  if (!validators.has(rule))
    validators.set(rule, new Ajv().compile({ ...rule, definitions: SCHEMA.definitions }));
  return validators.get(rule)(value);
}

/** Each table and number in a preset, with its path and its part of the schema. */
function* walk(value, schema, path) {
  const resolve = (each) => (each.$ref ? SCHEMA.definitions[each.$ref.split('/').pop()] : each);
  const rule = (schema.anyOf ?? schema.oneOf ?? [schema]).map(resolve).find((each) => fits(each, value));
  yield { path, rule };
  if (typeof value !== 'object') return;
  for (const [key, child] of Object.entries(value).filter(([, each]) => typeof each !== 'string')) {
    yield* walk(child, rule.items ?? rule.properties?.[key] ?? rule.additionalProperties, [...path, key]);
  }
}

test('the schema has the keys and the ranges that the program has', async () => {
  const seen = new Set();
  for (const preset of inFolder('presets', '.toml').map((path) => parseToml(read(path)))) {
    assert.ok(fitsSchema(preset), `${preset.title}: ${JSON.stringify(fitsSchema.errors)}`);
    const problemWith = async (path, value) => {
      const values = structuredClone(preset);
      path.slice(0, -1).reduce((parent, key) => parent[key], values)[path.at(-1)] = value;
      return (await server.post('/api/presets/check', { values })).problems.find(
        (problem) => problem.path === path.join('.'),
      ).message;
    };
    for (const { path, rule } of walk(preset, SCHEMA.definitions[preset.game], [])) {
      if (seen.has(rule)) continue;
      seen.add(rule);
      if (rule.properties) {
        const known = (await problemWith([...path, 'zzzzzz'], 1)).match(/one of: (.*)\./)[1].split(', ');
        // An action's message names every kind of action, each by the key that it needs first.
        const kinds =
          path.at(-2) === 'do' ? SCHEMA.definitions.do.items.oneOf.map(({ required }) => required[0]) : [];
        const described = new Set([...Object.keys(rule.properties), ...kinds]);
        assert.deepEqual([...new Set(known)].sort(), [...described].sort());
      } else if (rule.maximum && rule.description) {
        assert.match(
          await problemWith(path, rule.maximum + 1),
          new RegExp(`from ${rule.minimum} to ${rule.maximum}\\b`),
        );
      }
    }
  }
});
