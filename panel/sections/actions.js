// The section for results' actions: what they have set going, and the programs that they reach.

import { h } from '../../overlays/shared/dom.js';
import { t } from '../../overlays/shared/texts.js';
import { runningCard } from '../actions/running.js';
import { webhooksCard } from '../actions/webhooks.js';
import { attempt } from '../shared/api.js';
import { button, card, hint, row } from '../shared/controls.js';
import { openSection } from '../shared/navigation.js';
import { connectObs } from '../shared/obs.js';
import { toast } from '../shared/toast.js';

async function connect() {
  if (await attempt(connectObs)) toast(t('actions.obs_connected'));
}

/** @type {Section} */
export const actions = {
  id: 'actions',
  title: () => t('actions.section'),
  mount: () => [
    runningCard(),
    card(
      t('actions.about_title'),
      h('p', {}, t('actions.about')),
      hint(t('actions.about_links')),
      row(
        button(t('panel.edit'), () => openSection('preset'), 'primary'),
        button(t('obs.connect_title'), connect),
      ),
    ),
    webhooksCard(),
  ],
};
