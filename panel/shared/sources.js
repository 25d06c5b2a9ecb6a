// The browser sources that a host can put into OBS, and the three ways to get one there.

import { pageUrl } from '../../overlays/shared/address.js';
import { h } from '../../overlays/shared/dom.js';
import { loadGame } from '../../overlays/shared/games.js';
import { t } from '../../overlays/shared/texts.js';
import { GAMES, gameTitle } from '../shell/game.js';
import { attempt, send } from './api.js';
import { copy } from './clipboard.js';
import { button } from './controls.js';
import { live } from './live.js';
import { addToObs } from './obs.js';

/** @typedef {{ id: string, path: string, name: string, obsName: string, about: string, size: [number, number] }} Source */

/** @param {string} id What follows `/overlay/`. @param {string} name @param {string} about @param {[number, number]} size @returns {Source} */
const source = (id, name, about, size) => ({
  id,
  path: `/overlay/${id}`,
  name,
  obsName: `glassdrum: ${name}`,
  about,
  size,
});

export const stageSource = () =>
  source('stage', t('panel.source_stage'), t('panel.source_stage_about'), [1920, 1080]);

export async function allSources() {
  const ofGame = async (/** @type {string} */ game) => {
    const { source: size, layouts = {} } = await loadGame(game);
    const others = Object.entries(layouts).map(([layout, own]) =>
      source(
        `${game}?layout=${layout}`,
        `${gameTitle(game)}, ${t(`overlay.layout_${layout}`)}`,
        t(`overlay.layout_${layout}_about`),
        own,
      ),
    );
    return [source(game, gameTitle(game), t('panel.source_board'), size), ...others];
  };
  const boards = (await Promise.all(GAMES.map(ofGame))).flat();
  return [
    stageSource(),
    source(
      'stage?layout=upright',
      `${t('panel.source_stage')}, ${t('overlay.layout_upright')}`,
      t('overlay.layout_upright_about'),
      [1080, 1920],
    ),
    ...boards,
    source('timers', t('actions.source'), t('actions.source_about'), [700, 800]),
    source('odds', t('overlay.odds'), t('panel.source_odds_about'), [760, 1080]),
    source('winners', t('winners.title'), t('panel.source_winners_about'), [760, 1080]),
  ];
}

/** Putting the game on air again brings its board up on a stage that is empty. */
export const showBoardButton = () =>
  button(t('look.show_board'), () => send('/api/settings', { on_air: live.settings.on_air }));

/** @param {Source} source */
function sourceUrl({ path }) {
  const { pathname, searchParams } = new URL(path, location.origin);
  return new URL(pageUrl(pathname, Object.fromEntries(searchParams)));
}

/** The address as a link that OBS turns into a source when it is dropped there. It is shown without its key. @param {Source} source */
export function dragLink(source) {
  const url = sourceUrl(source);
  const [width, height] = source.size;
  // OBS reads "+" as a plus sign, so the name is not left to URLSearchParams.
  const layer = `layer-name=${encodeURIComponent(source.obsName)}&layer-width=${width}&layer-height=${height}`;
  const href = `${url}${url.search ? '&' : '?'}${layer}`;
  return h(
    'a',
    { class: 'drag-link', href, target: '_blank', title: t('obs.drag') },
    h('code', {}, location.origin + source.path),
  );
}

/** @param {Source} source */
export const sourceButtons = (source) => [
  button(t('obs.add'), () => attempt(() => addToObs(source)), {
    'aria-label': `${t('obs.add')}: ${source.name}`,
  }),
  button(t('panel.copy_link'), () => copy(sourceUrl(source).href), {
    'aria-label': `${t('panel.copy_link')}: ${source.name}`,
  }),
];
