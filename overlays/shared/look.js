// Puts the host's language, theme, colours, pictures, font and own style sheet on the page, with no reload.

import { pageUrl } from './address.js';
import { artUrl, setPicturesStamp } from './art.js';
import { loadTexts } from './audience.js';
import { changed, h } from './dom.js';
import { refitAll } from './fit.js';
import { inkOn, paletteFor } from './palette.js';

const root = document.documentElement;
/** In a layer above the theme's, and below the host's own style sheet. */
const brandSheet = document.head.appendChild(h('style'));
/** @type {HTMLLinkElement | null} */
let ownSheet = null;

/** @param {Look} look */
export async function applyLook(look) {
  const { theme, accent, palette, logo, background, font, font_file: fontFile, files, pictures } = look;
  await loadTexts(look);
  setPicturesStamp(pictures);
  const stamp = files['theme.css'];
  if (!changed(root, [theme, accent, palette, logo, background, font, fontFile, stamp, pictures])) return;
  root.dataset.theme = theme;
  root.toggleAttribute('data-logo', Boolean(logo));
  root.toggleAttribute('data-background', Boolean(background));
  root.style.setProperty('--gd-accent', accent);
  root.style.setProperty('--gd-on-accent', accent && inkOn(accent));
  // The palette is worked out from the theme's own colours, which the last one would hide.
  brandSheet.textContent = '';
  brandSheet.textContent = brandRules(look);
  swapOwnSheet(stamp);
  refitAll();
}

/** @param {Look} look */
function brandRules({ accent, palette, logo, background, font, font_file: fontFile }) {
  const themed = (/** @type {string} */ name) => getComputedStyle(root).getPropertyValue(name).trim();
  const theme = { isPale: themed('--gd-tone') === 'pale', highlight: themed('--gd-theme-highlight') };
  const variables = palette ? paletteFor({ accent, ...palette }, theme) : {};
  if (logo) variables['--gd-logo'] = `url("${artUrl({ picture: logo })}")`;
  if (background) {
    variables['--gd-picture'] = `url("${artUrl({ picture: background })}")`;
    variables['--gd-backdrop'] = 'var(--gd-picture) center / cover, var(--gd-surface)';
  }
  const family = fontFile ? 'Glassdrum Own' : font;
  if (family) variables['--gd-font'] = `${CSS.escape(family)}, 'Glassdrum Sans', sans-serif`;

  const fileUrl = fontFile && pageUrl(`/look/fonts/${encodeURIComponent(fontFile)}`);
  const face =
    fileUrl && `@font-face { font-family: '${family}'; font-weight: 100 900; src: url("${fileUrl}") }`;
  const declarations = Object.entries(variables).map(([name, value]) => `${name}: ${value};`);
  return `${face ?? ''} @layer brand { :root { ${declarations.join(' ')} } }`;
}

/** The old sheet stays until the new one has loaded, so nothing flickers. @param {string | undefined} stamp */
function swapOwnSheet(stamp) {
  const old = ownSheet;
  const href = stamp && pageUrl('/look/theme.css', { v: stamp });
  if (old?.href === href) return;
  const link = href ? document.head.appendChild(h('link', { rel: 'stylesheet', href })) : null;
  ownSheet = link;
  if (!link) return old?.remove();
  link.onload = link.onerror = () => {
    old?.remove();
    refitAll();
  };
}
