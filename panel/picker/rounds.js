// Moving on from a round: a new giveaway, another mode, or undoing its draws. Each asks first.
// Tonight's winners stay out of what follows, unless the host says otherwise.

import { h } from '../../overlays/shared/dom.js';
import { t } from '../../overlays/shared/texts.js';
import { attempt, get } from '../shared/api.js';
import { button, hint, toggle } from '../shared/controls.js';
import { openDialog } from '../shared/dialog.js';

/** @import { Game } from '../shell/game.js' */

/** The field that every request for a new round carries. @param {Game} game */
export const keepingOut = (game) => ({ keep_winners_out: !game.state.desk?.host_lets_winners_in });

/**
 * Resolves to whether it was done.
 * @param {Game} game @param {{ title: string, body: Child, action: string }} question @param {string} action @param {object} [fields]
 */
async function askAndStart(game, question, action, fields) {
  const keepOut = toggle(t('picker.set_keep_out_tonight'), () => {});
  const wasKeptOut = keepingOut(game).keep_winners_out;
  keepOut.set(wasKeptOut);
  async function start() {
    const keepsOut = keepOut.input.checked;
    if (!(await game.send(action, { ...fields, keep_winners_out: keepsOut }))) return;
    // The switch is for all of tonight's winners, not only this round's.
    if (!keepsOut && wasKeptOut) await game.send('configure', { keep_out_tonight: false });
    dialog.close(true);
  }
  const dialog = openDialog({
    title: question.title,
    body: [question.body, keepOut.element],
    actions: [
      button(t('panel.cancel'), () => dialog.close(), { autofocus: true }),
      button(question.action, start, 'danger'),
    ],
  });
  return Boolean(await dialog.closed);
}

/** @param {Game} game */
export async function newGiveaway(game) {
  const { entrants, round } = game.state.view;
  const owed = (await attempt(() => get(`/api/wins?round=${round}&state=owed&limit=0`)))?.total;
  const question = {
    title: t('picker.new_title'),
    body: [h('p', {}, t('picker.new_text')), owed > 0 && hint(t('picker.still_owed', { count: owed }))],
    action: entrants ? t('picker.discard', { count: entrants }) : t('picker.new'),
  };
  await askAndStart(game, question, 'clear');
}

/** After a round that has ended, the same people are drawn from again and its winners keep their prizes. @param {Game} game */
export async function drawAgain(game) {
  const { draws, status } = game.state.view;
  if (draws === 0) return game.send('restart', keepingOut(game));
  const question =
    status === 'over'
      ? {
          title: t('picker.again_title'),
          body: h('p', {}, t('picker.again_text')),
          action: t('picker.again'),
        }
      : { title: t('picker.undo_title'), body: h('p', {}, t('picker.undo_text')), action: t('picker.undo') };
  return askAndStart(game, question, 'restart');
}

/** @param {Game} game @param {string} mode */
export function changeMode(game, mode) {
  if (game.state.view.draws === 0) return game.send('configure', { mode, ...keepingOut(game) });
  const question = {
    title: t('picker.mode_title'),
    body: h('p', {}, t('picker.again_text')),
    action: t('picker.mode_change'),
  };
  return askAndStart(game, question, 'configure', { mode });
}
