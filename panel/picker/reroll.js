// The question before a reroll. It names its person, so it takes the prize from nobody who has come since.

import { fill, h } from '../../overlays/shared/dom.js';
import { t } from '../../overlays/shared/texts.js';
import { get } from '../shared/api.js';
import { field, notice, select } from '../shared/controls.js';
import { ask } from '../shared/dialog.js';
import { watch } from '../shared/live.js';
import { paced } from '../shared/pager.js';
import { winsChange } from '../wins/controls.js';

/** @import { Winner } from './winners.js' */

/** @typedef {Pick<ListedWin, 'state' | 'key_seen'>} Handover */

/** @param {Handover} handover @param {boolean} hasKey */
function warning({ state, key_seen: isKeySeen }, hasKey) {
  if (state === 'delivered') return notice('advice', t('picker.reroll_delivered'));
  return hasKey && isKeySeen && notice('advice', t('picker.reroll_key_seen'));
}

/** With several winners, the host chooses among them. @param {import('../shell/game.js').Game} game @param {Winner[]} winners */
export async function askReroll(game, winners) {
  let [chosen] = winners;
  let isWarnedOfDelivery = false;
  const warnings = h('div', 'stack');

  /** @param {Handover} handover */
  function warn(handover) {
    isWarnedOfDelivery = handover.state === 'delivered';
    fill(warnings, warning(handover, chosen.hasKey));
  }

  // The winner's card can be a moment behind, and another panel can hand the prize over meanwhile.
  const refreshWarning = paced(async () => {
    /** @type {WinList} */
    const { wins } = await get(`/api/wins?id=${chosen.id}`);
    if (wins[0]?.id === chosen.id) warn(wins[0]);
  });

  const who = select(
    winners.map(({ name, prize }, index) => [String(index), `${name} — ${prize}`]),
    (index) => {
      chosen = winners[Number(index)];
      warn(chosen);
      refreshWarning();
    },
  );
  const reason = h('input', { value: t('picker.reason_default'), required: true, autofocus: true });
  const isOne = winners.length === 1;
  warn(chosen);
  const watcher = watch(winsChange, refreshWarning);
  await ask({
    title: isOne ? t('picker.reroll_title', { name: chosen.name ?? '' }) : t('picker.reroll'),
    fields: [!isOne && field(t('picker.reroll_who'), who), warnings, field(t('picker.reason'), reason)],
    action: t('picker.reroll'),
    submit() {
      const { place, name } = chosen;
      return game.send('redraw', { place, name, reason: reason.value, confirm: isWarnedOfDelivery });
    },
  });
  watcher.stop();
}
