// The prize editor. What it makes is stock. Keys are masked, since hosts show their screens.

import { rich } from '../../overlays/shared/art.js';
import { fill, h } from '../../overlays/shared/dom.js';
import { t } from '../../overlays/shared/texts.js';
import { actionsField } from '../actions/field.js';
import { Draft } from '../editor/draft.js';
import { attempt, get } from '../shared/api.js';
import { copy } from '../shared/clipboard.js';
import { button, field, hint, row, select, toggle } from '../shared/controls.js';
import { ask } from '../shared/dialog.js';
import { isSame } from '../shared/same.js';
import { lines } from './modes.js';

/** @typedef {Omit<PickerPrize, 'note' | 'quantity'> & { left: number, keys: string[] }} Edited */
/** @typedef {{ prize: Edited, label?: { sent: PickerPrize, asOpened: Edited } }} Line A preset's label stays one until it is changed. */

const QUANTITY_MAX = 100_000;
const SUSPENSE_MAX_SECONDS = 60;
const RULES = ['', 'subscriber', 'vip', 'moderator', 'subscriber,vip', 'subscriber,vip,moderator'];

/** Who may win, in words. @param {string[]} roles */
export const ruleWords = (roles) => roles.map((role) => t(`picker.role_${role}`)).join(', ');

/** @param {Draft} draft @param {string} path */
function ruleField(draft, path) {
  const rolesOf = (/** @type {string} */ rule) => rule.split(',').filter(Boolean);
  const current = (draft.get(path) ?? []).join();
  // A preset can have a rule that the list lacks.
  const rules = [...new Set([...RULES, current])];
  const menu = select(
    rules.map((rule) => [
      rule,
      rule ? t('picker.only', { rule: ruleWords(rolesOf(rule)) }) : t('picker.role_anyone'),
    ]),
    (rule) => draft.set(path, rolesOf(rule)),
  );
  menu.value = current;
  return field(t('picker.who_can_win'), menu);
}

/** The keys set the quantity. @param {Edited} prize @param {HTMLInputElement} quantity */
function keysFold(prize, quantity) {
  const summary = h('summary');
  // Not a password field, which a browser would offer to save or fill in.
  const area = h('textarea', { class: 'picker-keys', rows: 3, autocomplete: 'off', spellcheck: 'false' });
  area.value = prize.keys.join('\n');
  function show() {
    const count = prize.keys.length;
    summary.textContent = count ? t('picker.keys_count', { count }) : t('picker.keys_add');
    quantity.readOnly = count > 0;
    quantity.value = String(prize.left);
  }
  area.oninput = () => {
    prize.keys = lines(area.value);
    prize.left = prize.keys.length;
    show();
  };
  show();
  return h('details', {}, summary, field(t('picker.keys'), area, t('picker.keys_help')));
}

/** @param {Draft} draft @param {number} index */
function prizeRow(draft, index) {
  /** @type {Line[]} */
  const all = draft.values;
  const path = `${index}.prize`;
  const number = index + 1;
  const quantity = draft.number(`${path}.left`, t('picker.prize_left'), {
    min: 0,
    max: QUANTITY_MAX,
    required: true,
  });

  /** @param {string} sign @param {string} label @param {() => void} change */
  const tool = (sign, label, change) =>
    button(
      sign,
      () => {
        change();
        draft.rebuild();
      },
      { class: 'button quiet', 'aria-label': label, title: label },
    );
  const earlier = tool('↑', t('picker.prize_earlier', { number }), () =>
    all.splice(index - 1, 0, ...all.splice(index, 1)),
  );
  earlier.disabled = index === 0;
  const remove = tool('×', t('picker.remove_prize', { number }), () => all.splice(index, 1));

  const element = h('div', {
    class: 'picker-prize-row',
    role: 'group',
    'aria-label': t('picker.prize_number', { number }),
  });
  fill(
    element,
    draft.art(path, t('panel.art'), element),
    draft.text(`${path}.name`, t('picker.prize_name')),
    quantity,
    ruleField(draft, `${path}.only`),
    draft.number(`${path}.suspense_seconds`, t('picker.suspense'), {
      min: 1,
      max: SUSPENSE_MAX_SECONDS,
      placeholder: 5,
    }),
    actionsField(draft, path),
    h('div', 'picker-prize-tools', earlier, remove),
    keysFold(all[index].prize, /** @type {HTMLInputElement} */ (quantity.querySelector('input'))),
    all[index].label && hint(t('picker.label_help')),
  );
  return element;
}

/** @param {PickerDesk['shelf']} shelf */
function shelfList(shelf) {
  const line = (/** @type {PickerDesk['shelf'][0]} */ { prize, note, winner }) =>
    h(
      'li',
      {},
      h('div', 'pager-text', rich(prize), hint(winner ? rich(winner) : t('picker.not_given'))),
      button(t('wins.copy_key'), () => copy(note)),
    );
  return h(
    'details',
    {},
    h('summary', {}, t('picker.shelf')),
    h('ul', 'pager-rows', [...shelf].reverse().map(line)),
  );
}

/** @param {PickerPrizeLeft} stored @param {PickerPrize} onDesk @returns {Line} */
function lineOf(stored, onDesk) {
  /** @type {any} */
  const prize = { ...stored, left: stored.remaining, keys: stored.keys ?? [] };
  for (const key of ['note', 'quantity', 'remaining', 'taken']) delete prize[key];
  if (stored.quantity !== undefined) return { prize };
  return { prize, label: { sent: onDesk, asOpened: structuredClone(prize) } };
}

/** The host says what is left to give, and the server counts from what is out under that name. @param {Line} line @param {PickerPrizes} stored */
function toSend({ prize, label }, stored) {
  if (label && isSame(prize, label.asOpened)) return label.sent;
  const folded = (/** @type {string} */ name) => name.trim().toLowerCase();
  /** @type {[string, number][]} */
  const counts = [
    ...stored.prizes.map(({ name, taken }) => /** @type {[string, number]} */ ([name, taken])),
    ...stored.retired,
  ];
  const taken = counts
    .filter(([name]) => folded(name) === folded(prize.name))
    .reduce((sum, [, count]) => sum + count, 0);
  const { left, ...rest } = prize;
  return { ...rest, quantity: taken + left };
}

/** @param {import('../shell/game.js').Game} game */
export async function openPrizes(game) {
  /** @type {PickerPrizes | undefined} */
  const stored = await attempt(() => get('/api/picker/prizes'));
  if (!stored) return;
  /** @type {PickerDesk} */
  const desk = game.state.desk;
  const blank = () => ({ prize: { name: '', left: 1, keys: [] } });
  /** @type {Line[]} */
  const all = stored.prizes.map((prize, index) =>
    lineOf(prize, { name: prize.name, note: desk.prizes[index]?.note ?? '' }),
  );
  const rows = h('div', 'stack');

  function draw() {
    const draft = new Draft(all, { edited() {}, rebuild: redraw });
    fill(
      rows,
      all.map((_, index) => prizeRow(draft, index)),
    );
  }

  function redraw() {
    draw();
    adds.focus();
  }

  const adds = button(t('picker.add_prize'), () => {
    all.push(blank());
    draw();
    rows.lastElementChild?.querySelector('input')?.focus();
  });
  const unmask = toggle(t('picker.show_keys'), (on) => rows.classList.toggle('picker-unmasked', on));

  function save() {
    const meant = all.filter(({ prize }) => prize.name.trim() || prize.keys.length);
    return game.send('configure', {
      prizes: meant.map((line) => toSend(line, /** @type {PickerPrizes} */ (stored))),
    });
  }

  if (all.length === 0) all.push(blank());
  draw();
  ask({
    title: t('picker.prizes'),
    wide: true,
    fields: [
      hint(t('picker.prizes_help')),
      rows,
      row(adds, unmask.element),
      desk.shelf.length > 0 && shelfList(desk.shelf),
    ],
    action: t('panel.save'),
    submit: save,
  });
  rows.querySelector('input')?.focus();
}
