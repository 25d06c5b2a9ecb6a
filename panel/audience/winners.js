// The card for winners from chat: how to reach each, what they have said, and their claim.

import { clockFace, leftMs } from '../../overlays/chat/countdown.js';
import { rich } from '../../overlays/shared/art.js';
import { serverNow } from '../../overlays/shared/clock.js';
import { changed, fill, h, setAttributes } from '../../overlays/shared/dom.js';
import { t } from '../../overlays/shared/texts.js';
import { clockTime, outsideLink, PLATFORMS } from '../chat/parts.js';
import { copy } from '../shared/clipboard.js';
import { button, card, hint, row } from '../shared/controls.js';
import { desk, onDesk, order } from './desk.js';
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

/** A row lasts as long as its winner, so that their next message takes no button from under the pointer. @param {Game} game @param {AudienceWinner} first */
function winnerRow(game, first) {
  const { place, name, platform, account } = first;
  const [pill, messages] = [h('span', 'pill'), h('ul', 'audience-list')];
  const accept = button(t('play.accept'), () => order('accept', { place }));
  const extend = button(t('play.extend', { count: EXTEND_SECONDS }), () =>
    order('resume', { seconds: EXTEND_SECONDS }),
  );
  const redraw = button(t('picker.redraw'), () => redrawSilent(game, first));
  const reach = hint(
    account.rehearsal ? t('chat.rehearsal') : (PLATFORMS[platform] ?? platform),
    ' · ',
    account.profile ? outsideLink(account.profile, account.login) : rich(account.login),
  );
  const head = h('div', 'row audience-head', h('b', {}, `${place}. `, rich(name)), pill);
  const element = h(
    'div',
    'stack audience-winner',
    head,
    reach,
    messages,
    row(
      button(t('play.copy_login'), () => copy(account.login)),
      extend,
      accept,
      redraw,
    ),
  );
  return {
    element,
    /** @param {AudienceWinner} winner */
    update(winner) {
      const { status } = winner;
      pill.textContent = claimWords(winner);
      setAttributes(pill, {
        'data-tone': TONES[status],
        'data-status': status,
        hidden: status === 'not_asked',
      });
      [extend.hidden, redraw.hidden, accept.hidden] = [
        status !== 'waiting',
        status !== 'silent',
        status !== 'waiting' && status !== 'silent',
      ];
      const lines = () =>
        winner.messages.map(({ at, text }) => h('li', {}, h('small', {}, clockTime(at)), rich(text)));
      if (changed(messages, winner.messages))
        fill(messages, winner.messages.length ? lines() : h('li', 'hint', t('play.no_words')));
    },
  };
}

/** @param {Game} game */
export function winnersCard(game) {
  const list = h('div', 'stack audience-winners');
  const element = card(t('play.winners'), list);
  element.dataset.audience = 'winners';
  /** @type {ReturnType<typeof winnerRow>[]} */
  let rows = [];

  function update() {
    const winners = [...(desk()?.winners ?? [])].reverse();
    element.hidden = winners.length === 0;
    if (
      changed(
        list,
        winners.map(({ place, name, account }) => [place, name, account]),
      )
    ) {
      rows = winners.map((winner) => winnerRow(game, winner));
      fill(
        list,
        rows.map((each) => each.element),
      );
    }
    winners.forEach((winner, index) => rows[index].update(winner));
  }
  onDesk(({ winners }) => winners, update);
  game.watch(update);
  return element;
}
