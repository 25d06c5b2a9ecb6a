// The host's colours, pictures, font and words, and faults that once showed on air.

import assert from 'node:assert/strict';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { READABLE, contrast, inkOn, paletteFor, parse } from '../../overlays/shared/palette.js';
import { assertAccessible, assertNothingClipped, screenshot } from './support/screenshots.js';
import { ROOT } from './support/server.js';
import { dropFile, press, studioTest, until } from './support/studio.js';

const PICTURE = Buffer.from('R0lGODlhAQABAIAAAP8AAAAAACwAAAAAAQABAAACAkQBADs=', 'base64');
const LEVELS = ['00', '40', '77', 'b0', 'ff'];
const COLOURS = LEVELS.flatMap((red) =>
  LEVELS.flatMap((green) => LEVELS.map((blue) => `#${red}${green}${blue}`)),
);

const style = (page, selector, property) =>
  page
    .locator(selector)
    .first()
    .evaluate((element, name) => getComputedStyle(element)[name], property);

/** The plain colours that a theme's file sets. */
function themeColours(file) {
  const [block] = readFileSync(join(ROOT, 'overlays/themes', file), 'utf8').split('}');
  const long = (colour) => colour.replace(/^#(.)(.)(.)$/, '#$1$1$2$2$3$3');
  const pairs = [...block.matchAll(/(--gd-[\w-]+): (#\w+);/g)].map(([, name, colour]) => [
    name,
    long(colour),
  ]);
  return { isPale: block.includes('--gd-tone: pale'), own: Object.fromEntries(pairs) };
}

test('text is readable in every theme, whatever colours are chosen', () => {
  const pairs = [
    ...['ink', 'muted', 'highlight'].flatMap((ink) => ['surface', 'well'].map((ground) => [ink, ground])),
    ['tile-ink', 'tile'],
    ['lit-ink', 'lit'],
  ];
  for (const file of readdirSync(join(ROOT, 'overlays/themes'))) {
    const { isPale, own } = themeColours(file);
    const highlight = own['--gd-theme-highlight'];
    for (const colour of COLOURS) {
      assert.ok(contrast(parse(inkOn(colour)), parse(colour)) >= READABLE, colour);
      const alone = ['accent', 'base', 'highlight'].map((name) => ({ [name]: colour }));
      for (const chosen of [...alone, { accent: colour, base: colour, highlight: colour }]) {
        const all = { ...own, '--gd-highlight': highlight, ...paletteFor(chosen, { isPale, highlight }) };
        for (const [ink, ground] of pairs) {
          const ratio = contrast(parse(all[`--gd-${ink}`]), parse(all[`--gd-${ground}`]));
          assert.ok(ratio >= READABLE, `${file} ${JSON.stringify(chosen)}: ${ink} on ${ground} is ${ratio}`);
        }
      }
    }
  }
});

test("a palette's slices cannot flash, however fast they pass", () => {
  const luminance = (colour) => contrast(colour, [0, 0, 0]) * 0.05 - 0.05;
  for (const isPale of [false, true]) {
    const palettes = COLOURS.map((accent) => paletteFor({ accent }, { isPale, highlight: '#ffe45e' }));
    const slices = palettes.flatMap((palette) =>
      Object.keys(palette).flatMap((name) => (name.includes('slice') ? [parse(palette[name])] : [])),
    );
    const levels = slices.map(luminance);
    assert.ok(slices.length > 600 && Math.max(...levels) - Math.min(...levels) < 0.1);
    for (const slice of slices) {
      const [red, green, blue] = slice.map((channel) => (channel / 255) ** 2.2);
      assert.ok(red / (red + green + blue) < 0.8, `${slice} is deep red`);
    }
  }
});

test("each language's plural table agrees with the browser's rules", () => {
  for (const code of readdirSync(join(ROOT, 'locales'))) {
    const { plurals } = JSON.parse(readFileSync(join(ROOT, 'locales', code, 'language.json'), 'utf8'));
    const rules = new Intl.PluralRules(code);
    for (let count = 0; count <= 1200; count++) {
      const patterns = [count, `*${String(count % 100).padStart(2, '0')}`, `*${count % 10}`, '*'];
      assert.equal(
        plurals[patterns.find((each) => each in plurals)],
        rules.select(count),
        `${code} ${count}`,
      );
    }
  }
});

studioTest(
  'a host makes a look of their own in the panel, saves it, and comes back to it',
  async (studio) => {
    const [overlay, panel] = [await studio.overlay('ring'), await studio.panel({ section: 'look' })];
    const tileColour = () =>
      overlay.evaluate(() => getComputedStyle(document.documentElement).getPropertyValue('--gd-tile').trim());
    const isGreen = async () => {
      const [red, green, blue] = parse(await tileColour());
      return green > red && green > blue;
    };
    assert.equal(await isGreen(), false);
    await panel.getByLabel('Accent colour', { exact: true }).fill('#3eecb0');
    await until(isGreen);

    await dropFile(panel.locator('[data-file="logo"]'), 'logo.gif', PICTURE);
    await overlay.locator('.gd-logo').waitFor();
    await dropFile(panel.locator('[data-file="background"]'), 'sky.gif', PICTURE);
    await overlay.locator('.gd-picture').waitFor();
    const font = await (await fetch(`${studio.server.url}/assets/fonts/serif.ttf`)).arrayBuffer();
    await dropFile(panel.locator('[data-file="font"]'), 'Brand.ttf', font);
    await overlay.waitForFunction(() =>
      [...document.fonts].some(({ family, status }) => family.includes('Own') && status === 'loaded'),
    );
    await press(panel, 'Save this look');
    await panel.getByRole('dialog').getByLabel('Name').fill('Mint');
    await panel.keyboard.press('Enter');
    await panel.getByText('In use', { exact: true }).waitFor();
    await assertAccessible(panel);
    await screenshot(panel, 'look-own', { fullPage: true });

    await press(panel, 'Remove: Logo');
    await panel.getByLabel('Font', { exact: true }).fill('DejaVu Sans Mono');
    await panel.keyboard.press('Enter');
    await until(async () => (await style(overlay, '.gd-title', 'fontFamily')).includes('DejaVu Sans Mono'));
    await overlay.locator('.gd-logo').waitFor({ state: 'hidden' });
    await press(panel, 'Use Mint');
    await overlay.locator('.gd-logo').waitFor();
    assert.match(await style(overlay, '.gd-title', 'fontFamily'), /Glassdrum Own/);
  },
);

studioTest(
  "the audience's language and the host's wording reach a live overlay, and not the panel",
  async (studio) => {
    const [overlay, panel] = [await studio.overlay('ring'), await studio.panel({ section: 'look' })];
    await panel.getByLabel("Viewers' language").selectOption({ label: 'Русский' });
    await overlay.locator('.gd-result-text', { hasText: /приз/ }).waitFor();
    await panel.locator('.preview .gd-result-text', { hasText: /приз/ }).waitFor();

    await panel.getByLabel("Viewers' language").selectOption('');
    await overlay.locator('.gd-result-text', { hasText: 'to be won' }).waitFor();
    await press(panel, 'Reword a text');
    await panel.getByLabel('Find a text').fill('to be won');
    const plural = panel.locator('[data-key="ring.in_play"] input[name="other"]');
    await plural.fill('{amount} treats');
    await plural.press('Tab');
    await panel.getByText('This text has no {amount}').waitFor();
    await plural.fill('{count} <b>treats</b>');
    await plural.press('Tab');
    await overlay.getByText('15 <b>treats</b>').waitFor();
    await panel.getByLabel('Find a text').fill('');
    await assertAccessible(panel);
    await screenshot(panel, 'look-words');

    await press(panel.locator('[data-key="ring.in_play"]'), 'Reset');
    await overlay.getByText('15 prizes to be won').waitFor();
  },
);

studioTest('a long title is whole in every theme, and a late picture appears by itself', async (studio) => {
  const title = 'Wednesday Warm Welcome Workshop Mega Giveaway Marathon WOW!!';
  const cells = '[[cells]]\nname = "Tea"\npicture = "tea.gif"\n[[cells]]\nname = "Cake"\n';
  await studio.server.play('ring', 'late', `game = "ring"\ntitle = "${title}"\n${cells}`);
  const overlay = await studio.overlay('ring');
  for (const theme of ['velvet', 'bright', 'broadcast', 'neon']) {
    await studio.server.post('/api/settings', { theme });
    await overlay.waitForSelector(`[data-theme="${theme}"]`);
    await assertNothingClipped(overlay);
    assert.equal(await style(overlay, '.gd-title bdi', 'overflow'), 'visible', theme);
  }

  await overlay.waitForSelector('[data-cell="0"] [data-missing]', { state: 'attached' });
  writeFileSync(join(studio.server.data, 'presets', 'tea.gif'), PICTURE);
  await overlay.waitForFunction(() => document.querySelector('[data-cell="0"] img')?.naturalWidth === 1);
});

studioTest(
  'in ten draws a blank stays dark, and prizes with no picture are told in whole words',
  async (studio) => {
    const cells =
      '[[cells]]\nname = "Championship"\nquantity = 9\n[[cells]]\nname = "Nothing"\nkind = "blank"\nquantity = 1\n';
    await studio.server.play('ring', 'ten', `game = "ring"\n${cells}`);
    const overlay = await studio.overlay('ring');
    await studio.server.post('/api/ring/draw', { count: 10, speed: 'instant' });

    await overlay.locator('.gd-result-text', { hasText: /^Championship\s×9$/ }).waitFor();
    assert.equal(await style(overlay, '[data-kind="prize"] > .gd-light', 'opacity'), '1');
    assert.equal(await style(overlay, '[data-kind="blank"][data-won] > .gd-light', 'opacity'), '0');
    await overlay.locator('.ring-word', { hasText: /^Round over$/ }).waitFor();
  },
);

studioTest('a paper ticket that was completed after the winning call is too late', async (studio) => {
  const { server } = studio;
  await server.play('bingo', 'paper', 'game = "bingo"\nballs = 75\n[[stages]]\npattern = "line"\n');
  await server.post('/api/bingo/cards', { count: 40 });
  const overlay = await studio.overlay('bingo');
  const cards = () =>
    Promise.all(Array.from({ length: 40 }, (_, index) => server.get(`/api/bingo/cards/${index + 1}`)));
  async function drawUntilCard(isWanted) {
    for (;;) {
      await server.post('/api/bingo/draw', { speed: 'instant' });
      const found = (await cards()).find((card) => card.wins && isWanted(card));
      if (found) return found;
    }
  }
  const winner = await drawUntilCard(() => true);
  await server.post('/api/bingo/award', { card: Number(winner.id) });
  const late = await drawUntilCard((card) => card.call > winner.call);

  await server.post('/api/bingo/spot', { card: Number(late.id) });
  await overlay.locator('.bingo-shout', { hasText: 'Too late' }).waitFor();
  await server.post('/api/bingo/spot', { card: Number(winner.id) });
  await overlay.locator('.bingo-shout', { hasText: 'BINGO!' }).waitFor();
});

studioTest("the picker's show has the prize's picture, and each viewer's chat colour", async (studio) => {
  const { server } = studio;
  const colours = { Ada: 'rgb(0, 0, 255)', Bo: 'rgb(255, 127, 80)' };
  await server.play('picker', 'art', 'game = "picker"\nprizes = [{ name = "Headphones", emoji = "🎧" }]\n');
  const overlay = await studio.overlay('picker');
  await server.post('/api/picker/open', {});
  for (const [name, colour] of [
    ['Ada', '#0000FF'],
    ['Bo', '#ff7f50'],
  ]) {
    await server.post('/api/chat/message', { platform: 'kick', user_id: name, name, colour, text: '!join' });
  }
  await overlay.locator('.picker-newest [data-initial="B"]').waitFor();
  assert.equal(await style(overlay, '.picker-newest [data-initial="A"]', 'backgroundColor'), colours.Ada);

  await server.post('/api/picker/close');
  const { results } = await server.post('/api/picker/draw', { speed: 'show' });
  const picture = `img[src$="${encodeURIComponent('🎧')}"]`;
  await overlay.locator(`.picker-trophy ${picture}`).waitFor();
  assert.equal(
    await style(overlay, '.picker-trophy .picker-avatar', 'backgroundColor'),
    colours[results[0].name],
  );
});
