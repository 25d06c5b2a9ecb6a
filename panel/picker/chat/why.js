// "Why am I not in?": finds a viewer among the entrants and among those who were refused.

import { rich } from '../../../overlays/shared/art.js';
import { fill, h } from '../../../overlays/shared/dom.js';
import { platformName } from '../../../overlays/shared/platforms.js';
import { number, t } from '../../../overlays/shared/texts.js';
import { clockTime } from '../../chat/parts.js';
import { get } from '../../shared/api.js';
import { hint, notice } from '../../shared/controls.js';
import { live, watch } from '../../shared/live.js';
import { paced, searchBox } from '../../shared/pager.js';
import { fold, switchFor } from '../../audience/desk.js';

const ROWS_MAX = 8;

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
        line(name, t(`play.why_${reason}`), `${platformName(platform)} · ${clockTime(at)}`),
      ),
  ];
  if (rows.length === 0) return hint(search ? t('play.why_unheard') : t('play.why_nobody'));
  return [
    h('ul', 'audience-list', rows),
    total > ROWS_MAX && hint(t('play.why_more', { count: total - ROWS_MAX })),
  ];
}

/** @param {import('../../shell/game.js').Game} game */
export function whyNotIn(game) {
  const count = h('span', 'pill');
  const found = h('div', 'stack');
  const refresh = paced(async () => {
    // The top bar already says when the server is gone.
    if (element.open) fill(found, await find(input.value.trim()).catch(() => null));
  });
  const input = searchBox(t('play.why_search'), refresh);
  const problem = h('div', 'stack');
  const guests = switchFor('shared_chat', t('play.shared_chat'));
  const element = fold([t('play.why'), ' ', count], problem, input, found, guests);
  watch(
    () => live.chat.follower_problem,
    (text) => fill(problem, text && notice('error', text)),
  );
  element.ontoggle = refresh;

  function news() {
    const { entrants, in_drum: inDrum } = game.state.view;
    return { refused: live.audience.refused, entrants, inDrum };
  }
  watch(news, ({ refused }) => {
    count.textContent = number(refused.total);
    count.hidden = refused.total === 0;
    refresh();
  });
  return element;
}
