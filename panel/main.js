// The control panel's start: sign in, wait for the server's first word, then build the page.

import { fill, h } from '../overlays/shared/dom.js';
import { applyLook } from '../overlays/shared/look.js';
import { language, t } from '../overlays/shared/texts.js';
import { forgetToken, takeToken } from './shared/api.js';
import { live, once, startLive, watch } from './shared/live.js';
import { showShell } from './shell/shell.js';
import { showSignIn } from './shell/sign-in.js';

// Opening the panel's link in a tab that already shows the panel changes only the fragment.
addEventListener('hashchange', () => {
  if (!location.hash) return;
  takeToken();
  location.reload();
});

if (takeToken()) start();
else showSignIn(false);

async function start() {
  fill(document.body, h('main', 'gate', h('p', { role: 'status' }, t('panel.connecting'))));
  startLive(() => {
    forgetToken();
    showSignIn(true);
  });
  await once(() => live.hasArrived);
  watch(
    () => live.settings,
    (settings) => (settings.language === language() ? applyLook(settings) : location.reload()),
  );
  if (live.settings.language === language()) showShell();
}
