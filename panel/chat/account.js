// The optional Twitch sign-in: getting a client ID, confirming the code, and what then works.

import { fill, h } from '../../overlays/shared/dom.js';
import { t } from '../../overlays/shared/texts.js';
import { send } from '../shared/api.js';
import { copy } from '../shared/clipboard.js';
import { button, field, fold, hint, notice, row, setValue } from '../shared/controls.js';
import { live, watch } from '../shared/live.js';
import { form, linkCard, outsideLink, plainInput, submit, walkThrough } from './parts.js';

const signOut = () => send('/api/chat/twitch/sign-out');

export function accountCard() {
  const clientId = plainInput();
  const signIn = () => send('/api/chat/twitch/sign-in', { client_id: clientId.value });
  const ownApplication = [
    clientIdSteps(),
    form(signIn, field('Client ID', clientId), row(submit(t('chat.sign_in')))),
  ];
  const ways = h('div', 'stack');
  watch(
    () => live.chat.account.needs_client_id,
    (needsId) =>
      fill(
        ways,
        needsId
          ? ownApplication
          : [
              row(button(t('chat.sign_in_with_twitch'), () => send('/api/chat/twitch/sign-in'), 'primary')),
              fold(t('chat.own_application'), ownApplication),
            ],
      ),
  );
  const signedOut = h('div', 'stack', hint(t('chat.account_help')), ways);
  const progress = h('div', 'stack');
  watch(
    () => ({ account: live.chat.account, points: live.chat.points, followers: live.chat.follower_problem }),
    ({ account, points, followers }) => {
      signedOut.hidden = account.user_code !== null || account.login !== null;
      if (account.client_id) setValue(clientId, account.client_id);
      if (account.user_code) fill(progress, activation(account.user_code, account.link ?? ''));
      else fill(progress, account.login !== null && signedIn(account.login, points, followers));
    },
  );
  return linkCard('account', t('chat.account'), signedOut, progress);
}

const clientIdSteps = () =>
  walkThrough(
    t('chat.client_steps'),
    [
      t('chat.client_step_open'),
      ' ',
      outsideLink('https://dev.twitch.tv/console/apps/create', 'dev.twitch.tv/console'),
    ],
    t('chat.client_step_name'),
    [t('chat.client_step_redirect'), ' ', h('code', {}, 'http://localhost')],
    t('chat.client_step_type'),
    t('chat.client_step_paste'),
  );

/** @param {string} code @param {string} link */
function activation(code, link) {
  // The link can be copied too, since the browser inside OBS is seldom signed in to Twitch.
  const ways = link.startsWith('https://') && [
    outsideLink(link, t('chat.open_twitch'), 'button primary'),
    button(t('panel.copy_link'), () => copy(link)),
  ];
  return [
    h('p', {}, t('chat.confirm_code')),
    h('p', 'chat-code', code),
    row(ways, button(t('chat.cancel_sign_in'), signOut, 'quiet')),
  ];
}

/** @param {string} login @param {ChatStatus['points']} points @param {string | null} followerProblem */
function signedIn(login, points, followerProblem) {
  const problem = points.message ?? points.problem;
  return [
    login && h('p', {}, t('chat.signed_in_as', { login })),
    problem ? notice('advice', problem) : points.status === 'connected' && hint(t('chat.points_ready')),
    followerProblem && notice('error', followerProblem),
    row(button(t('chat.sign_out'), signOut)),
  ];
}
