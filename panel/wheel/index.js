// The wheels in the panel: who a spin is for, making a wheel, and the latest results.

import { rich } from '../../overlays/shared/art.js';
import { h, loadStyle } from '../../overlays/shared/dom.js';
import { number, t } from '../../overlays/shared/texts.js';
import { attempt, get } from '../shared/api.js';
import { copy } from '../shared/clipboard.js';
import { acceptDrop, button, card, field, hint, personInput, row, table } from '../shared/controls.js';
import { confirm } from '../shared/dialog.js';
import { keepList } from '../shared/list.js';
import { watch } from '../shared/live.js';
import { speedChoice } from '../shared/speed.js';
import { presetChooser } from '../shell/presets.js';
import { askForWheel, createWheel, wheelOfFile } from './bring-in.js';
import { wheelEditor } from './editor.js';
import { chatCards, otherWheels } from './viewers.js';

/** @import { Game } from '../shell/game.js' */

const RECENT = 5;

/** @param {Game} game @returns {GamePanel<WheelView>} */
export function mount(game) {
  loadStyle('/assets/panel/wheel/style.css');
  const person = personInput(t('wheel.for_placeholder'), () => game.press());

  async function spin() {
    const name = person.value;
    const answer = await game.go({ for: name.trim() || undefined });
    // A name is for one spin, so that the next is not put down to the same person by mistake.
    if (answer && person.value === name) person.value = '';
  }

  return {
    controls: [
      card(
        t('wheel.next_spin'),
        presetChooser(game, t('wheel.chooser')),
        field(t('wheel.for'), person),
        speedChoice(),
      ),
      wheelsCard(game),
      latestCard(game),
      chatCards(game),
      otherWheels(game),
    ],
    action({ view }) {
      if (view.status === 'over') return null;
      return view.is_spent
        ? { label: t('wheel.refill'), run: () => startOver(game) }
        : { label: t('wheel.spin'), run: spin };
    },
    startOver: () => startOver(game),
    status: ({ view }) =>
      t('wheel.slices', { count: view.slices.filter(({ remaining }) => remaining !== 0).length }),
    editor: wheelEditor,
    summary,
  };
}

/** It asks only if a slice with a quantity would come back. @param {Game} game */
async function startOver(game) {
  /** @type {WheelView} */
  const { title, slices } = game.state.view;
  const question = {
    title: t('wheel.refill_title', { title }),
    text: t('wheel.refill_text'),
    action: t('wheel.refill'),
  };
  const hasTaken = slices.some(({ quantity, drawn }) => quantity !== null && drawn > 0);
  if (!hasTaken || (await confirm(question))) await game.send('restart');
}

/** @param {Game} game */
async function copyTrigger(game) {
  const access = await attempt(() => get('/api/access'));
  const query = new URLSearchParams({ wheel: game.state.view.wheel, key: access?.trigger_key });
  if (access) await copy(`${location.origin}/trigger/wheel?${query}`);
}

/** @param {Game} game */
function wheelsCard(game) {
  const element = card(
    t('wheel.own'),
    row(
      button(t('wheel.new_from_list'), () => void askForWheel(game)),
      button(t('wheel.copy_trigger'), () => copyTrigger(game)),
    ),
    hint(t('wheel.drop')),
  );
  element.classList.add('wheel-own');
  acceptDrop(element, async (file) => {
    const wheel = await wheelOfFile(file);
    if (wheel)
      await createWheel(game, {
        ...wheel,
        title: wheel.title ?? file.name.replace(/\.\w+$/, '').slice(0, 60),
      });
  });
  return element;
}

/** @param {WheelLogged} result */
function resultLine(result) {
  const words = [result.for, result.name].filter(Boolean).join(' — ');
  return h('li', { 'data-won': result.outcome === 'prize' }, rich(words));
}

/** @param {Game} game */
function latestCard(game) {
  const lines = h('ul', 'log');
  const list = keepList(lines, { draw: resultLine });
  const element = card(t('wheel.latest'), lines);
  watch(
    () => /** @type {WheelView} */ (game.state.view).log,
    (log) => {
      element.hidden = log.length === 0;
      list.show(log.slice(-RECENT).reverse());
    },
  );
  return element;
}

/** @param {GameState<WheelView>} state @param {LogEntry[]} log @returns {Summary} */
function summary({ view }, log) {
  const drawn = view.slices.filter((slice) => slice.drawn > 0);
  const rows = drawn.map((slice) => [rich(slice.name), number(slice.drawn), slice.remaining ?? '∞']);
  const results = log.map(({ who, what }) => [who, what].filter(Boolean).join(' — '));
  return {
    node: rows.length > 0 && table([view.title, t('wheel.came_up'), t('wheel.left')], rows),
    text: `${t('wheel.spins', { count: view.draws })}: ${results.join(', ')}`,
  };
}
