// Ending a round, starting over and switching preset. Whatever loses results asks first.

import { t } from '../../overlays/shared/texts.js';
import { attempt, post, Refusal } from '../shared/api.js';
import { confirm } from '../shared/dialog.js';

/** @import { Game } from './game.js' */

/** @param {Game} game */
export async function endRound(game) {
  const question = { title: t('panel.end_title'), text: t('panel.end_text'), action: t('panel.end_round') };
  if (await confirm(question)) await game.send('end');
}

/** @param {Game} game */
export async function startOver(game) {
  if (game.panel.startOver) return void (await game.panel.startOver());
  const { status, draws } = game.state.view;
  const question = {
    title: t('panel.start_over_title'),
    text: t('panel.clears_results', { count: draws }),
    action: t('panel.start_over'),
  };
  if (status === 'over' || draws === 0 || (await confirm(question))) await game.send('restart');
}

/** @param {Game} game @param {string} preset */
export async function loadPreset(game, preset) {
  const body = { preset, ...game.panel.loadFields?.() };
  const warning = game.panel.switchWarning?.(game.state) ?? '';
  /** @param {string} text */
  async function loadIfSure(text) {
    const question = { title: t('panel.switch_title'), text, action: t('panel.switch') };
    return (await confirm(question)) ? game.send('load', { ...body, confirm: true }) : undefined;
  }
  if (warning && game.state.view.draws === 0) return loadIfSure(warning);
  return attempt(() =>
    post(`/api/${game.name}/load`, body).catch((error) => {
      if (!(error instanceof Refusal) || error.code !== 'needs_confirm') throw error;
      return loadIfSure(`${error.message} ${warning}`.trim());
    }),
  );
}
