// What an action can name: OBS's own scenes, sources and filters, Streamer.bot's actions and the saved webhooks.

import { t } from '../../overlays/shared/texts.js';
import { connectObs } from '../shared/obs.js';
import { addWebhook } from './webhooks.js';

/**
 * @typedef {{ label: string, keys: Record<string, string> }} Choice `keys` go into the action.
 * @typedef {object} Chooser
 * @property {(ask: (route: string) => Promise<any>) => Promise<Choice[]>} load
 * @property {{ label(): string, run(): Promise<unknown> }} [setUp] What the host can do when there is nothing to choose.
 */

/** @param {string} key @param {string[]} names @returns {Choice[]} */
const named = (key, names) => names.map((name) => ({ label: name, keys: { [key]: name } }));

/** @param {(choices: ObsChoices) => Choice[]} pick @returns {Chooser} */
const fromObs = (pick) => ({
  load: async (ask) => pick(await ask('/api/obs/choices')),
  setUp: { label: () => t('obs.connect_title'), run: connectObs },
});

/** @param {string} source @param {string} filter */
export const filterLabel = (source, filter) => `${source}: ${filter}`;

/** By kind of action. @type {Record<string, Chooser>} */
export const CHOOSERS = {
  obs_scene: fromObs(({ scenes }) => named('obs_scene', scenes)),
  obs_source: fromObs(({ sources }) => named('obs_source', sources)),
  obs_filter: fromObs(({ filters }) =>
    filters.map(({ source, name }) => ({
      label: filterLabel(source, name),
      keys: { obs_filter: name, source },
    })),
  ),
  streamerbot: { load: async (ask) => named('streamerbot', (await ask('/api/chat/actions')).actions) },
  webhook: {
    async load(ask) {
      /** @type {WebhookList} */
      const { webhooks } = await ask('/api/webhooks');
      return named(
        'webhook',
        webhooks.map(({ name }) => name),
      );
    },
    setUp: { label: () => t('actions.add_webhook'), run: addWebhook },
  },
};
