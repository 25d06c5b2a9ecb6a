// The panel's frame: the top bar, the list of sections, and the one that is open.

import { fill, h, setAttributes } from '../../overlays/shared/dom.js';
import { t } from '../../overlays/shared/texts.js';
import { SECTIONS } from '../sections/index.js';
import { send } from '../shared/api.js';
import { select } from '../shared/controls.js';
import { live, watch } from '../shared/live.js';
import { onOpenSection } from '../shared/navigation.js';
import { toasts } from '../shared/toast.js';
import { Game, GAMES } from './game.js';
import { listenForKeys } from './keys.js';
import { takePulse } from './pulse.js';
import { createTopBar, toggleHidden } from './top-bar.js';

/** Each in its own words, for a host who can't read the current one. @type {[string, string][]} */
/** @type {[code: string, name: string][]} */
const LANGUAGES = JSON.parse(document.getElementById('languages')?.textContent ?? '[]');

/** Where the panel opens: as it was before a reload, else as its link says. @param {string} key @param {string[]} known */
function remembered(key, known) {
  return [sessionStorage.getItem(key), new URLSearchParams(location.search).get(key)].find((value) =>
    known.includes(value ?? ''),
  );
}

function languageSwitch() {
  const element = select(LANGUAGES, (language) => send('/api/settings', { language }));
  setAttributes(element, { id: 'language', 'aria-label': t('panel.language') });
  element.value = live.settings.language;
  return element;
}

export function showShell() {
  /** @type {Map<string, Promise<Game>>} */
  const games = new Map();
  /** @type {Map<string, HTMLElement>} */
  const pages = new Map();
  /** @type {Game | undefined} */
  let game;
  let wanted = '';
  let sectionId =
    remembered(
      'section',
      SECTIONS.map(({ id }) => id),
    ) ?? SECTIONS[0].id;

  const bar = createTopBar(choose);
  const links = SECTIONS.map(({ id, title }) =>
    h('button', { type: 'button', 'data-section': id, onclick: () => open(id) }, title()),
  );
  const main = h('main');
  const nav = h('nav', { class: 'sections', 'aria-label': t('panel.sections') }, links, languageSwitch());
  const desk = h('div', 'desk', nav, main);

  /** @param {string} name */
  async function choose(name) {
    wanted = name;
    sessionStorage.setItem('game', name);
    const opening = games.get(name) ?? Game.open(name);
    games.set(name, opening);
    const opened = await opening;
    if (wanted !== name) return;
    if (game) game.isChosen = false;
    game = opened;
    game.isChosen = true;
    document.body.dataset.game = name;
    bar.follow(game);
    open(sectionId);
  }

  /** @param {string} id */
  function open(id) {
    const section = SECTIONS.find((each) => each.id === id);
    if (!section || !game) return;
    sectionId = id;
    sessionStorage.setItem('section', id);
    const key = section.perGame ? `${id}/${game.name}` : id;
    if (!pages.has(key))
      pages.set(
        key,
        main.appendChild(h('div', { class: 'section', 'data-section': id }, section.mount(game))),
      );
    for (const [each, page] of pages) page.hidden = each !== key;
    for (const link of links) setAttributes(link, { 'aria-current': link.dataset.section === id && 'page' });
  }

  fill(document.body, bar.element, desk, toasts);
  watch(
    () => live.isUp,
    (isUp) => desk.toggleAttribute('inert', !isUp),
  );
  onOpenSection((id, name) => {
    if (!name) return open(id);
    sectionId = id;
    choose(name);
  });
  takePulse();
  listenForKeys({ Space: () => game?.press(), KeyH: toggleHidden });
  // A file dropped beside its target would otherwise replace the panel.
  for (const type of ['dragover', 'drop']) {
    addEventListener(
      type,
      (event) =>
        event instanceof DragEvent && event.dataTransfer?.types.includes('Files') && event.preventDefault(),
    );
  }
  choose(remembered('game', GAMES) ?? live.settings.home);
}
