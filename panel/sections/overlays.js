// The section of overlay links, each with the size to give its browser source, and the tie to OBS.

import { pageUrl } from '../../overlays/shared/address.js';
import { fill, h } from '../../overlays/shared/dom.js';
import { t } from '../../overlays/shared/texts.js';
import { attempt, get, send, signedIn } from '../shared/api.js';
import { copy } from '../shared/clipboard.js';
import { button, card, hint, row } from '../shared/controls.js';
import { live, watch } from '../shared/live.js';
import { allSources, dragLink, showBoardButton, sourceButtons } from '../shared/sources.js';
import { sourceOptions } from './source-options.js';

/** The server counts a page's other layouts with it, and lists them apart too. @param {string} id */
function connectedTo(id) {
  const { counts, layouts } = live.overlays;
  if (id.includes('?')) return layouts[id] ?? 0;
  const others = Object.entries(layouts).filter(([layout]) => layout.startsWith(`${id}?`));
  return others.reduce((left, [, count]) => left - count, counts[id] ?? 0);
}

/** @param {import('../shared/sources.js').Source} source */
function sourceRow(source) {
  const {
    id,
    name,
    about,
    size: [width, height],
  } = source;
  const count = h('span', { class: 'pill', 'data-tone': 'good' });
  watch(
    () => connectedTo(id),
    (connected) => {
      count.hidden = connected === 0;
      count.textContent = t('panel.source_connected', { count: connected });
    },
  );
  const link = h('div');
  const actions = row();
  /** @param {string} path */
  function offer(path) {
    fill(link, dragLink({ ...source, path }));
    fill(actions, h('span', 'size', `${width} × ${height}`), sourceButtons({ ...source, path }));
  }
  offer(source.path);
  const options = id.startsWith('stage') && sourceOptions(source.path, offer);
  const text = h('div', {}, row(h('h3', {}, name), count), hint(about), link, options);
  return h('li', { class: 'source', 'data-source': id }, text, actions);
}

function obsCard() {
  const link = h('div', 'stack');
  async function refresh() {
    const { address } = (await attempt(() => get('/api/obs'))) ?? {};
    link.hidden = !address;
    fill(
      link,
      hint(t('obs.linked', { address })),
      row(button(t('obs.forget'), () => send('/api/obs/forget').then(refresh))),
    );
  }
  refresh();
  watch(
    () => live.overlays,
    () => link.hidden && link.isConnected && refresh(),
  );
  return card(
    t('obs.title'),
    hint(t('obs.dock_help')),
    row(button(t('obs.copy_dock'), () => copy(signedIn(pageUrl('/panel'))))),
    link,
  );
}

/** @type {Section} */
export const overlays = {
  id: 'overlays',
  title: () => t('panel.section_overlays'),
  mount() {
    const list = h('ul', 'sources');
    allSources().then((sources) => fill(list, sources.map(sourceRow)));
    return [card(t('panel.sources'), hint(t('panel.sources_help')), list, row(showBoardButton())), obsCard()];
  },
};
