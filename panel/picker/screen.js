// The giveaway's one screen. Each card has its own place, and scrolls inside it, so nothing moves as the night goes on.

import { h } from '../../overlays/shared/dom.js';
import { t } from '../../overlays/shared/texts.js';
import { entryRules, entryState } from './chat/entry.js';
import { whyNotIn } from './chat/why.js';
import { acceptDrop, button, hint } from '../shared/controls.js';
import { createDrawer } from '../shared/drawer.js';
import { watch } from '../shared/live.js';
import { present } from '../shell/present.js';
import { beaconWarnings } from './beacon.js';
import { entrantsList } from './entrants.js';
import { previewFile } from './import.js';
import { onlyIn, showForMode } from './modes.js';
import { moreDrawer } from './more.js';
import { nextDrawCard } from './next-draw.js';
import { resultsCard } from './results.js';
import { newGiveaway } from './rounds.js';

/** @import { Game } from '../shell/game.js' */
/** @import { PickerFields } from './settings.js' */

/** @param {Game} game @param {PickerFields} settings */
function rulesDrawer(game, settings) {
  const winners = h(
    'div',
    'stack',
    h('h3', {}, t('picker.who_can_win')),
    settings.flag('keep_out_tonight', (desk) => desk.keeps_winners_out),
    onlyIn(
      'winners',
      settings.flag('stay_in', (desk) => desk.settings.stay_in),
    ),
    onlyIn(
      'winners',
      settings.flag('repeats', (desk) => desk.settings.repeats),
    ),
    settings.whole('keep_out_days', 0),
  );
  const body = h('div', 'stack', entryRules(game), onlyIn('winners elimination', winners));
  watch(
    () => game.state.view.mode,
    (mode) => showForMode(body, mode),
  );
  return createDrawer(t('picker.rules'), body);
}

/** @param {PickerView} view */
function totals({ entrants, tickets }) {
  if (entrants === 0) return t('picker.no_entrants_yet');
  return `${t('picker.entrants', { count: entrants })} · ${t('picker.tickets_in', { count: tickets })}`;
}

/** @param {Game} game @param {PickerFields} settings */
export function createScreen(game, settings) {
  const next = nextDrawCard(game, settings);
  const entrants = entrantsList(game);
  const list = createDrawer(t('picker.entrants_title'), [entrants.element, whyNotIn(game)]);
  const rules = rulesDrawer(game, settings);
  const more = moreDrawer(game);
  const starts = button(t('picker.new'), () => newGiveaway(game));
  const counts = hint();
  watch(
    () => /** @type {PickerView} */ (game.state.view),
    (view) => {
      counts.textContent = totals(view);
      starts.disabled = view.status === 'showing';
    },
  );
  // A list that is brought in is drawn from next, and the drawer would cover the big button.
  let hadNobody = false;
  watch(
    () => game.state.view.entrants,
    (count) => {
      if (hadNobody && count > 1) list.close();
      hadNobody = count === 0;
    },
  );

  return {
    isAuto: next.isAuto,

    askForNames() {
      list.open();
      entrants.askForNames();
    },

    /** @param {ScreenParts} parts */
    layOut({ monitor, notices }) {
      const heading = h(
        'div',
        'giveaway-head',
        h('h2', {}, t('picker.entrants_title')),
        button(t('picker.open_list'), list.open),
        button(t('picker.open_rules'), rules.open),
      );
      const news = h(
        'div',
        { class: 'giveaway-scroll stack', tabindex: 0, role: 'group', 'aria-label': t('play.entry') },
        notices,
        beaconWarnings(game),
        entryState(game),
      );
      const tools = h(
        'div',
        'row giveaway-tools',
        button(t('panel.present'), () => present(game)),
        starts,
        button(t('picker.open_more'), more.open),
      );
      const element = h(
        'div',
        'giveaway',
        next.element,
        h('section', 'card stack picker-entry', heading, counts, news),
        resultsCard(game),
        tools,
        monitor,
      );
      acceptDrop(element, previewFile);
      return element;
    },
  };
}
