// One source's own mode, size and position, which travel in its address.

import { h } from '../../overlays/shared/dom.js';
import { POSITIONS } from '../../overlays/shared/positions.js';
import { t } from '../../overlays/shared/texts.js';
import { field, hint, row, select } from '../shared/controls.js';

const SIZES = [100, 90, 80, 70, 60, 50, 40, 30];

/** @param {string} path @param {(path: string) => void} onChange Given the path with the choices in it. */
export function sourceOptions(path, onChange) {
  const url = new URL(path, location.origin);

  /** @param {string} name @param {string} label @param {[value: string, label: string][]} options */
  function option(name, label, options) {
    const menu = select([['', t('look.as_usual')], ...options], (value) => {
      if (value) url.searchParams.set(name, value);
      else url.searchParams.delete(name);
      onChange(url.pathname + url.search);
    });
    return field(label, menu);
  }

  const fields = row(
    option('mode', t('look.stage_mode'), [
      ['auto', t('look.mode_auto')],
      ['always', t('look.mode_always')],
    ]),
    option(
      'size',
      t('look.size'),
      SIZES.map((size) => [String(size), `${size}%`]),
    ),
    option(
      'position',
      t('look.position'),
      POSITIONS.map((position) => [position, t(`look.position_${position}`)]),
    ),
  );
  return h(
    'details',
    {},
    h('summary', {}, t('look.own_placing')),
    h('div', 'stack', fields, hint(t('look.own_placing_help'))),
  );
}
