// The question before a reroll. It names its person, so it takes the prize from nobody who has come since.

import { fill, h } from '../../overlays/shared/dom.js';
import { t } from '../../overlays/shared/texts.js';
import { field, notice, select } from '../shared/controls.js';
import { ask } from '../shared/dialog.js';

/** @import { Winner } from './winners.js' */

/** @param {Winner} winner */
function warning({ state, hasKey, key_seen: isKeySeen }) {
  if (state === 'delivered') return notice('advice', t('picker.reroll_delivered'));
  return hasKey && isKeySeen && notice('advice', t('picker.reroll_key_seen'));
}

/** With several winners, the host chooses among them. @param {import('../shell/game.js').Game} game @param {Winner[]} winners */
export function askReroll(game, winners) {
  let [chosen] = winners;
  const warnings = h('div', 'stack', warning(chosen));
  const who = select(
    winners.map(({ name, prize }, index) => [String(index), `${name} — ${prize}`]),
    (index) => {
      chosen = winners[Number(index)];
      fill(warnings, warning(chosen));
    },
  );
  const reason = h('input', { value: t('picker.reason_default'), required: true, autofocus: true });
  const isOne = winners.length === 1;
  return ask({
    title: isOne ? t('picker.reroll_title', { name: chosen.name ?? '' }) : t('picker.reroll'),
    fields: [!isOne && field(t('picker.reroll_who'), who), warnings, field(t('picker.reason'), reason)],
    action: t('picker.reroll'),
    submit() {
      const { place, name, state } = chosen;
      return game.send('redraw', { place, name, reason: reason.value, confirm: state === 'delivered' });
    },
  });
}
