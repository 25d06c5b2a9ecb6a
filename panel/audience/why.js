// "Why am I not in?": finds a viewer among the entrants and among those who were refused.

import { rich } from '../../overlays/shared/art.js';
import { changed, fill, h } from '../../overlays/shared/dom.js';
import { number, t } from '../../overlays/shared/texts.js';
import { clockTime, PLATFORMS } from '../chat/parts.js';
import { get } from '../shared/api.js';
import { hint } from '../shared/controls.js';
import { searchBox } from '../shared/pager.js';
import { fold, onDesk } from './desk.js';

const ROWS_MAX = 8;
/** The least time between searches, however fast entries come. */
const SEARCH_GAP_MS = 300;

/** @param {string} name @param {string} why @param {string} [aside] */
const line = (name, why, aside) =>
  h('li', {}, aside && h('small', {}, aside), h('b', {}, rich(name)), hint(why));

/** @param {string} search */
async function find(search) {
  const query = `search=${encodeURIComponent(search)}`;
  const [{ refused, total }, { entrants }] = await Promise.all([
    get(`/api/audience/refused?${query}`),
    search ? get(`/api/picker/entrants?limit=${ROWS_MAX}&${query}`) : { entrants: [] },
  ]);
  const rows = [
    ...entrants.map((/** @type {PickerEntrant} */ { name, weight, out }) =>
      line(name, out ? t(`picker.out_${out}`) : t('play.is_in', { count: weight })),
    ),
    ...refused
      .slice(0, ROWS_MAX)
      .map((/** @type {any} */ { name, reason, platform, at }) =>
        line(name, t(`play.why_${reason}`), `${PLATFORMS[platform] ?? platform} · ${clockTime(at)}`),
      ),
  ];
  if (rows.length === 0) return hint(search ? t('play.why_unheard') : t('play.why_nobody'));
  return [
    h('ul', 'audience-list', rows),
    total > ROWS_MAX && hint(t('play.why_more', { count: total - ROWS_MAX })),
  ];
}

/** @param {import('../shell/game.js').Game} game */
export function whyNotIn(game) {
  const [count, found] = [h('span', 'pill'), h('div', 'stack')];
  const input = searchBox(t('play.why_search'), refresh);
  const element = fold([t('play.why'), ' ', count], input, found);
  let [isSearching, isStale] = [false, false];

  async function refresh() {
    isStale = true;
    if (isSearching) return;
    isSearching = true;
    while (isStale && element.open) {
      isStale = false;
      // The top bar already says when the server is gone.
      fill(found, await find(input.value.trim()).catch(() => null));
      await new Promise((resolve) => setTimeout(resolve, SEARCH_GAP_MS));
    }
    isSearching = false;
  }

  element.ontoggle = refresh;
  onDesk(
    ({ refused }) => refused,
    ({ total }) => {
      [count.textContent, count.hidden] = [number(total), total === 0];
      refresh();
    },
  );
  game.watch(({ view }) => changed(found, [view.entrants, view.in_drum]) && refresh());
  return element;
}
