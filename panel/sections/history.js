// The section for every round of every game, newest first, searchable by name.

import { rich } from '../../overlays/shared/art.js';
import { h, loadStyle } from '../../overlays/shared/dom.js';
import { t } from '../../overlays/shared/texts.js';
import { ledgerCard, proofButton, retentionCard } from '../history/ledger.js';
import { logLine, openLog, when } from '../history/log.js';
import { download, get } from '../shared/api.js';
import { button, card, hint, row, select, toggle } from '../shared/controls.js';
import { live, watch } from '../shared/live.js';
import { createPager, searchBox } from '../shared/pager.js';
import { GAMES, gameTitle } from '../shell/game.js';
import { recapButton, winsChange } from '../wins/controls.js';

const PAGE = 10;
const STATES = ['owed', 'delivered', 'unclaimed', 'replaced', 'void'];

/** @param {PastRound} round @param {() => string} search */
function roundRow(round, search) {
  const about = [
    gameTitle(round.game),
    when(round.started_at),
    t('history.results', { count: round.results }),
  ];
  const heading = h(
    'h3',
    {},
    rich(round.title),
    round.ended_at === null && h('span', { class: 'pill', 'data-tone': 'good' }, t('history.in_play')),
  );
  const more = round.matches - round.log.length;
  return [
    h('div', 'pager-text history-round', heading, hint(about.join(' · '))),
    row(
      round.results > 0 && button(t('history.open_log'), () => openLog(round, search())),
      proofButton(round.id),
    ),
    round.log.length > 0 &&
      h(
        'ul',
        'pager-rows history-lines',
        round.log.map((entry) => h('li', {}, logLine(entry))),
      ),
    more > 0 && hint(t('history.more', { count: more })),
  ];
}

/** What changes when a game has something new for the history. @param {string} game */
function progressOf(game) {
  const view = live.get('state', game)?.view;
  return [view?.round, view?.draws, view?.status];
}

/** @type {Section} */
export const history = {
  id: 'history',
  title: () => t('history.title'),
  mount() {
    loadStyle('/assets/panel/history/style.css');
    /** @type {() => void} */
    const again = () => pager.goTo(0);
    const search = searchBox(t('history.search'), again);
    const game = select(
      [
        ['', t('history.all_games')],
        ...GAMES.map((name) => /** @type {[string, string]} */ ([name, gameTitle(name)])),
      ],
      again,
    );
    game.setAttribute('aria-label', t('panel.games'));
    const states = STATES.map((each) => /** @type {[string, string]} */ ([each, t(`history.state_${each}`)]));
    const state = select([['', t('history.all_states')], ...states], again);
    state.setAttribute('aria-label', t('history.column_state'));
    const empty = toggle(t('history.with_empty'), again);
    const pager = createPager({
      size: PAGE,
      async read(offset, limit) {
        const filter = {
          search: search.value,
          game: game.value,
          ...(state.value && { state: state.value }),
          played: !empty.input.checked,
          offset,
          limit,
        };
        const { total, rounds } = await get(
          `/api/rounds?${new URLSearchParams(/** @type {any} */ (filter))}`,
        );
        return { total, rows: rounds };
      },
      key: ({ id }) => id,
      draw: (/** @type {PastRound} */ round) => roundRow(round, () => search.value),
      empty: () => (search.value || state.value ? t('history.no_match') : t('panel.log_empty')),
    });
    const save = button(t('history.save_winners'), () => download('/api/winners.csv', 'winners.csv'));
    const element = card(
      t('history.title'),
      h('div', 'row history-filter', search, game, state),
      row(save, recapButton(), empty.element),
      pager.element,
    );

    // It is read only while it can be seen, so that a stream's draws cost nothing here.
    let isSeen = false;
    new ResizeObserver(() => {
      if (element.offsetWidth > 0 && !isSeen) pager.refresh();
      isSeen = element.offsetWidth > 0;
    }).observe(element);
    watch(
      () => [GAMES.map(progressOf), winsChange()],
      () => isSeen && pager.refresh(),
    );
    return [element, ledgerCard(), retentionCard(() => pager.refresh())];
  },
};
