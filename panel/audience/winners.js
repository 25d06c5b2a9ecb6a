// The card for winners from chat: how to reach each, what they have said, and their claim.

import { clockFace, leftMs } from '../../overlays/chat/countdown.js';
import { rich } from '../../overlays/shared/art.js';
import { serverNow } from '../../overlays/shared/clock.js';
import { h } from '../../overlays/shared/dom.js';
import { platformName } from '../../overlays/shared/platforms.js';
import { t } from '../../overlays/shared/texts.js';
import { clockTime, outsideLink } from '../chat/parts.js';
import { copy } from '../shared/clipboard.js';
import { button, card, hint, row } from '../shared/controls.js';
import { keepList } from '../shared/list.js';
import { live, watch } from '../shared/live.js';
import { order } from './desk.js';
import { EXTEND_SECONDS } from './gap.js';

/** @import { Game } from '../shell/game.js' */

const TONES = { not_asked: null, waiting: 'wait', claimed: 'good', silent: 'bad' };

/** @param {Game} game @param {AudienceWinner} winner */
export const redrawSilent = (game, { place }) =>
  game.send('redraw', { place, reason: t('audience.reason_silent') });

/** @param {AudienceWinner} winner */
function claimWords({ status, timer }) {
  if (!timer) return status === 'not_asked' ? '' : t(`play.claim_${status}`);
  if ('left_ms' in timer) return `${clockFace(timer, 0)} ${t('play.paused')}`;
  return leftMs(timer, serverNow()) > 0 ? clockFace(timer, serverNow()) : t('play.claim_reading');
}

/** @param {Game} game @param {AudienceWinner & { clock: string }} winner */
function winnerRow(game, winner) {
  const { place, name, platform, account, status, messages, clock } = winner;
  const pill = h('span', { class: 'pill', 'data-tone': TONES[status], 'data-status': status }, clock);
  const reach = hint(
    account.rehearsal ? t('chat.rehearsal') : platformName(platform),
    ' · ',
    account.profile ? outsideLink(account.profile, account.login) : rich(account.login),
  );
  const said = messages.map(({ at, text }) => h('li', {}, h('small', {}, clockTime(at)), rich(text)));
  const extend = () => order('resume', { seconds: EXTEND_SECONDS });
  return h(
    'div',
    'stack audience-winner',
    h('div', 'row audience-head', h('b', {}, `${place}. `, rich(name)), status !== 'not_asked' && pill),
    reach,
    h('ul', 'audience-list', said.length ? said : h('li', 'hint', t('play.no_words'))),
    row(
      button(t('play.copy_login'), () => copy(account.login)),
      status === 'waiting' && button(t('play.extend', { count: EXTEND_SECONDS }), extend),
      ['waiting', 'silent'].includes(status) && button(t('play.accept'), () => order('accept', { place })),
      status === 'silent' && button(t('picker.redraw'), () => redrawSilent(game, winner)),
    ),
  );
}

/** @param {Game} game */
export function winnersCard(game) {
  const list = keepList(h('div', 'stack audience-winners'), {
    key: ({ place, name }) => [place, name],
    draw: (/** @type {AudienceWinner & { clock: string }} */ winner) => winnerRow(game, winner),
  });
  const element = card(t('play.winners'), list.element);
  element.dataset.audience = 'winners';
  watch(
    () => ({ winners: live.audience.winners, tick: game.state.refreshes }),
    ({ winners }) => {
      element.hidden = winners.length === 0;
      list.show(winners.map((winner) => ({ ...winner, clock: claimWords(winner) })).reverse());
    },
  );
  return element;
}
