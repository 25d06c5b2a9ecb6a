// One game as the panel sees it: its state, its own module and its big action.

import { serverNow } from '../../overlays/shared/clock.js';
import { t } from '../../overlays/shared/texts.js';
import { attempt, send } from '../shared/api.js';
import { DOUBLE_CLICK_MS } from '../shared/controls.js';
import { live, once, publish, watch } from '../shared/live.js';
import { openSummary } from './summary.js';

/** A press meant for the old action must not set off the new one. */
const SETTLE_MS = DOUBLE_CLICK_MS;
/** The steps that stop something, and mean the same whatever has been drawn meanwhile. */
const STOPS = ['stop', 'pause', 'close'];
/** The last result is seen before the summary covers it. */
const SUMMARY_DELAY_MS = 2000;

/** @type {string[]} */
export const GAMES = JSON.parse(document.getElementById('games')?.textContent ?? '[]');

/** @param {string} game */
export const gameTitle = (game) => t(`overlay.game_${game}`);

export class Game {
  /** @type {GamePanel} */
  panel = { controls: [], action: () => null };
  isChosen = false;
  #meaning = '';
  #settleTimer = 0;
  #isPressed = false;

  /** @param {string} name */
  constructor(name) {
    this.name = name;
  }

  /** Resolves once the game's module and first state are here. @param {string} name */
  static async open(name) {
    const game = new Game(name);
    const arrived = once(() => live.get('state', name));
    const [module] = await Promise.all([import(`../${name}/index.js`), arrived]);
    game.panel = module.mount(game);
    game.#openSummaryAtEnd();
    return game;
  }

  /** @returns {GameState} */
  get state() {
    return {
      view: live.get('state', this.name).view,
      desk: live.get('desk', this.name)?.desk ?? null,
      preset: live.get('preset', this.name)?.values ?? null,
      settings: live.settings,
      isUp: live.isUp,
      refreshes: live.get('refresh', this.name)?.count ?? 0,
    };
  }

  /** Redraws whatever watches the whole `state`. A module calls it when a choice of its own changes the big action. */
  refresh() {
    publish({ type: 'refresh', game: this.name, count: this.state.refreshes + 1 });
  }

  /** `POST /api/GAME/ACTION`. A refusal is shown, and gives undefined. @param {string} action @param {object} [body] */
  send(action, body) {
    return send(`/api/${this.name}/${action}`, body);
  }

  /** Takes the next step, unless the game has moved on from the one in sight. @param {object} [fields] For the step's action. */
  go(fields) {
    const { step, show } = this.state.view;
    const after = STOPS.includes(step) ? undefined : (show?.seq ?? 0);
    return send('/api/go', { game: this.name, expect: step, after, with: fields });
  }

  /** @returns {Action} */
  get action() {
    const { state } = this;
    if (!live.isUp) return { label: t('panel.offline'), disabled: t('panel.offline_reason') };
    if (state.view.status === 'showing' && state.view.step === 'wait')
      return { label: t('overlay.drawing'), disabled: t('panel.showing_reason') };
    const action = this.panel.action(state) ?? {
      label: t('overlay.round_over'),
      run: () => openSummary(this),
    };
    const meaning = action.label.replace(/[\d\s,]/g, '');
    if (this.#meaning && meaning !== this.#meaning) this.#unsettle();
    this.#meaning = meaning;
    return action;
  }

  /** The big action, from the button, its key, the board or Present. */
  press = async () => {
    const { run, disabled } = this.action;
    if (disabled || !run || this.isSettling) return;
    this.#isPressed = true;
    // With no show to wait for, the second half of a double click would draw again.
    this.#unsettle();
    this.refresh();
    await attempt(run).finally(() => {
      this.#isPressed = false;
      this.refresh();
    });
  };

  #unsettle() {
    clearTimeout(this.#settleTimer);
    this.#settleTimer = window.setTimeout(() => this.settle(), SETTLE_MS);
  }

  /** Lets the next press through at once, after a change that the host has just made by hand. */
  settle() {
    this.refresh();
    clearTimeout(this.#settleTimer);
    this.#settleTimer = 0;
    this.refresh();
  }

  /** Whether a press would be ignored, since one is on its way or the action has only just changed. */
  get isSettling() {
    return this.#isPressed || this.#settleTimer !== 0;
  }

  #openSummaryAtEnd() {
    let wasOver = true;
    let timer = 0;
    watch(
      () => this.state,
      ({ view }) => {
        const isOver = view.status === 'over';
        if (!isOver) clearTimeout(timer);
        if (isOver && !wasOver) {
          const waitMs = (view.show?.ends_at ?? 0) + SUMMARY_DELAY_MS - serverNow();
          timer = window.setTimeout(() => this.isChosen && openSummary(this), waitMs);
        }
        wasOver = isOver;
      },
    );
  }
}
