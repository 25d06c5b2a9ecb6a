// Tickets for Bits, gifts and tips: their rules, and the money that could not be counted.

import { rich } from '../../../overlays/shared/art.js';
import { h } from '../../../overlays/shared/dom.js';
import { language, t } from '../../../overlays/shared/texts.js';
import { field, hint, row } from '../../shared/controls.js';
import { keepList } from '../../shared/list.js';
import { live, watch } from '../../shared/live.js';
import { bind, fold, numberFor, textFor } from '../../audience/desk.js';

function tipsField() {
  const input = h('input', { type: 'number', name: 'earn.tips', min: 0, step: 'any', inputmode: 'decimal' });
  const change = bind('earn.tips', (value) => (input.value = value));
  input.onchange = () => change(Number(input.value));
  return field(t('play.earn_tips'), input);
}

export const givingRules = () =>
  fold(
    t('play.earn'),
    hint(t('play.earn_help')),
    row(numberFor('earn.bits', t('play.earn_bits')), numberFor('earn.gifts', t('play.earn_gifts'))),
    row(tipsField(), textFor('earn.currency', t('play.earn_currency'), { maxlength: 3 })),
    numberFor('earn.cap', t('play.earn_cap')),
  );

/** @param {AudienceDesk['uncounted'][0]} gift */
function uncountedRow({ name, amount, currency }) {
  const sum = `${amount.toLocaleString(language(), { maximumFractionDigits: 6 })} ${currency}`;
  return h('li', {}, h('b', {}, rich(name)), h('span', {}, sum));
}

export function uncountedGifts() {
  const title = h('span');
  const rows = h('ul', { class: 'audience-list audience-scroll', tabindex: 0 });
  const list = keepList(rows, { draw: uncountedRow });
  const element = fold(title, hint(t('play.uncounted_help')), rows);
  watch(
    () => live.audience.uncounted,
    (gifts) => {
      element.hidden = gifts.length === 0;
      title.textContent = t('play.uncounted', { count: gifts.length });
      rows.setAttribute('aria-label', title.textContent);
      list.show(gifts);
    },
  );
  return element;
}
