// A result's actions in the preset editor: a button that counts them, and the dialog where they are chosen and tried.

import { fill, h, loadStyle, setAttributes, svg } from '../../overlays/shared/dom.js';
import { t } from '../../overlays/shared/texts.js';
import { get, post, Refusal } from '../shared/api.js';
import { button, field, hint, notice, row, select } from '../shared/controls.js';
import { openDialog } from '../shared/dialog.js';
import { CHOOSERS, filterLabel } from './choices.js';
import { KINDS, kindOf } from './words.js';

/** @import { Draft } from '../editor/draft.js' */
/** @typedef {Record<string, any>} DraftAction An action, whose name may not have been chosen yet. */
/** @typedef {{ changed(): void, ask: typeof get, forgetAnswers(): void }} Editing */

const ACTIONS_MAX = 8;
const FIRST_SECONDS = 60;
const BOLT = 'M13 2 4 14h6l-1 8 9-12h-6z';

loadStyle('/assets/panel/actions/style.css');

/** @param {unknown} error */
function wordsOf(error) {
  if (error instanceof Refusal) return error.message;
  throw error;
}

/** @param {string} kind @returns {DraftAction} */
function newAction(kind) {
  if (kind === 'timer') return { timer: FIRST_SECONDS };
  return kind.startsWith('obs_') ? { [kind]: '', seconds: FIRST_SECONDS } : { [kind]: '' };
}

/** Minutes and seconds. With both empty the key is left out. @param {DraftAction} action @param {string} key @param {Editing} editing */
function durationFields(action, key, editing) {
  const total = action[key] ?? 0;
  const input = (/** @type {number} */ value) =>
    h('input', { type: 'number', min: 0, value: value || '', placeholder: 0, oninput });
  const minutes = input(Math.floor(total / 60));
  const seconds = input(total % 60);
  function oninput() {
    action[key] = Math.round(Number(minutes.value) * 60 + Number(seconds.value));
    if (key === 'seconds' && action.seconds === 0) delete action.seconds;
    editing.changed();
  }
  return [field(t('actions.minutes'), minutes), field(t('actions.seconds'), seconds)];
}

/** A menu of what the other program has. A name that it lacks is kept, and marked. @param {DraftAction} action @param {string} kind @param {Editing} editing */
function chooser(action, kind, editing) {
  const { load, setUp } = CHOOSERS[kind];
  const menu = h('select');
  const trouble = h('div', 'stack');
  const chosen = () => (action.source ? filterLabel(action.source, action[kind]) : action[kind]);

  /** @param {import('./choices.js').Choice[]} choices @param {boolean} areKnown */
  function offer(choices, areKnown) {
    const index = choices.findIndex(({ label }) => label === chosen());
    const kept = areKnown ? t('actions.not_found', { name: chosen() }) : chosen();
    fill(
      menu,
      index < 0 && h('option', { value: '', disabled: true }, action[kind] ? kept : t('actions.choose')),
      choices.map(({ label }, at) => h('option', { value: at }, label)),
    );
    menu.value = index < 0 ? '' : String(index);
    menu.onchange = () => {
      Object.assign(action, choices[Number(menu.value)].keys);
      editing.changed();
    };
  }

  /** @param {string} words */
  function complain(words) {
    const again = async (/** @type {unknown} */ wasSetUp) => {
      editing.forgetAnswers();
      if (wasSetUp) await refresh();
    };
    const buttons = row(
      setUp && button(setUp.label(), async () => again(await setUp.run())),
      button(t('actions.look_again'), () => again(true), 'quiet'),
    );
    fill(trouble, notice('advice', words), buttons);
  }

  async function refresh() {
    try {
      const choices = await load(editing.ask);
      offer(choices, true);
      if (choices.length === 0) complain(t(`actions.none_${kind}`));
      else fill(trouble);
    } catch (error) {
      complain(wordsOf(error));
    }
  }

  offer([], false);
  refresh();
  return { menu: field(t(`actions.which_${kind}`), menu), trouble };
}

/** @param {DraftAction} action @param {Editing} editing @param {{ game: string, name: string }} result @param {() => void} remove */
function actionRow(action, editing, result, remove) {
  const kind = kindOf(action);
  const title = t(`actions.kind_${kind}`);
  const isForObs = kind.startsWith('obs_');
  const choice = kind === 'timer' ? undefined : chooser(action, kind, editing);
  const outcome = h('div', { role: 'status' });

  async function tryOut() {
    if (!action[kind]) return fill(outcome, notice('advice', t('actions.choose_first')));
    fill(outcome);
    try {
      await post('/api/actions/try', { action, ...result });
      fill(outcome, notice('info', t(`actions.tried_${isForObs ? 'obs' : kind}`)));
    } catch (error) {
      fill(outcome, notice('error', wordsOf(error)));
    }
  }

  const head = row(
    h('h3', {}, title),
    button(t('actions.try'), tryOut),
    button(t('actions.remove'), remove, 'quiet'),
  );
  const duration =
    (kind === 'timer' || isForObs) && durationFields(action, isForObs ? 'seconds' : 'timer', editing);
  return h(
    'div',
    { class: 'action-row stack', role: 'group', 'aria-label': title },
    head,
    row(choice?.menu, duration),
    isForObs && hint(t('actions.back_help')),
    choice?.trouble,
    outcome,
  );
}

/** @param {Draft} draft @param {string} path @param {string} name */
function openActions(draft, path, name) {
  /** @type {DraftAction[]} */
  const actions = structuredClone(draft.get(`${path}.do`) ?? []);
  /** OBS is asked once for all of the dialog's menus. @type {Map<string, Promise<any>>} */
  const answers = new Map();
  /** @type {Editing} */
  const editing = {
    changed() {
      const whole = actions.filter((action) => action[kindOf(action)] !== '');
      draft.set(`${path}.do`, whole.length > 0 ? structuredClone(whole) : undefined);
      adder.disabled = actions.length >= ACTIONS_MAX;
    },
    ask(route) {
      const answer = answers.get(route) ?? get(route);
      answers.set(route, answer);
      return answer;
    },
    forgetAnswers: () => answers.clear(),
  };
  const rows = h('div', 'stack');
  const game = draft.values.game ?? new URLSearchParams(location.search).get('game') ?? '';

  /** @param {DraftAction} action */
  function addRow(action) {
    const element = actionRow(action, editing, { game, name }, () => {
      actions.splice(actions.indexOf(action), 1);
      element.remove();
      editing.changed();
      adder.focus();
    });
    return rows.appendChild(element);
  }

  /** @type {[string, string][]} */
  const kinds = KINDS.map((kind) => [kind, t(`actions.kind_${kind}`)]);
  const adder = select([['', t('actions.choose')], ...kinds], (kind) => {
    const action = newAction(kind);
    actions.push(action);
    adder.value = '';
    editing.changed();
    /** @type {HTMLElement} */ (addRow(action).querySelector('select, input')).focus();
  });
  adder.disabled = actions.length >= ACTIONS_MAX;
  actions.forEach(addRow);
  const dialog = openDialog({
    title: name ? t('actions.of', { name }) : t('actions.section'),
    body: [hint(t('actions.editor_help')), rows, field(t('actions.add'), adder)],
    actions: button(t('actions.done'), () => dialog.close(), 'primary'),
  });
}

/** The `do` of the table at `path`. @param {Draft} draft @param {string} path @param {string} [nameKey] The key of the result's name. */
export function actionsField(draft, path, nameKey = 'name') {
  const count = h('span');
  const icon = svg('svg', { viewBox: '0 0 22 24', 'aria-hidden': 'true' }, svg('path', { d: BOLT }));
  const open = () => openActions(draft, path, draft.get(`${path}.${nameKey}`) ?? '');
  const element = button([icon, count], open, { class: 'button actions-field', 'data-path': `${path}.do` });
  draft.onChange(() => {
    const { length } = draft.get(`${path}.do`) ?? [];
    const label = length ? t('actions.count', { count: length }) : t('actions.add');
    count.textContent = length ? String(length) : '';
    setAttributes(element, { 'aria-label': label, title: label, 'data-set': length > 0 });
  });
  return element;
}
