// The middle of the ring: the crystal, and the card that covers it with a result.

import { art } from '../shared/art.js';
import { fill, h, setAttributes, svg } from '../shared/dom.js';
import { fitText } from '../shared/fit.js';
import { t } from '../shared/audience.js';

/** How much each facet is lightened or darkened, clockwise from the top: lit from the upper left. */
const FACET_LIGHT = [0.5, 0.16, -0.14, -0.42, -0.3, -0.1, 0.26, 0.66];
const GIRDLE = [
  [58, 4],
  [198, 4],
  [252, 56],
  [252, 148],
  [198, 200],
  [58, 200],
  [4, 148],
  [4, 56],
];
const TABLE = [
  [70, 34],
  [186, 34],
  [224, 70],
  [224, 134],
  [186, 170],
  [70, 170],
  [32, 134],
  [32, 70],
];

/** A cut stone in the accent colour. Its facets are white and black glazes, so any colour works. */
function gem() {
  const polygon = (/** @type {number[][]} */ points, /** @type {object} */ attributes) =>
    svg('polygon', { points: points.join(' '), ...attributes });
  const glaze = (/** @type {number} */ light) => ({
    fill: light > 0 ? '#fff' : '#000',
    opacity: Math.abs(light),
  });
  const facets = FACET_LIGHT.flatMap((light, side) => {
    const next = (side + 1) % GIRDLE.length;
    const middle = [0, 1].map((axis) => (GIRDLE[side][axis] + GIRDLE[next][axis]) / 2);
    return [
      polygon([GIRDLE[side], middle, TABLE[side]], glaze(light + 0.12)),
      polygon([TABLE[side], middle, TABLE[next]], glaze(light - 0.14)),
      polygon([middle, GIRDLE[next], TABLE[next]], glaze(light)),
    ];
  });
  return svg(
    'svg',
    { class: 'ring-gem', viewBox: '0 0 256 204', 'aria-hidden': 'true' },
    polygon(GIRDLE, { class: 'ring-gem-body' }),
    facets,
    polygon(TABLE, { class: 'ring-gem-table' }),
    polygon([TABLE[0], [150, 34], [32, 120], TABLE[7]], glaze(0.14)),
    svg('path', {
      d: 'M62 8l6 20 20 6-20 6-6 20-6-20-20-6 20-6zM204 146l4 12 12 4-12 4-4 12-4-12-12-4 12-4z',
      fill: '#fff',
    }),
  );
}

/** @param {(() => void) | undefined} press */
export function createCentre(press) {
  const word = h('div', 'ring-word gd-display');
  const [rays, picture, name] = [h('div', 'gd-rays'), h('div', 'ring-art'), h('div', 'ring-name')];
  const card = h(
    'div',
    { class: 'ring-card gd-tile', hidden: true },
    h('div', 'gd-burst ring-burst', rays),
    picture,
    name,
  );
  const again = press && h('div', 'ring-again gd-chip', t('ring.draw'));
  const element = h(
    press ? 'button' : 'div',
    { class: 'ring-centre', onclick: press },
    gem(),
    word,
    card,
    again,
  );
  return {
    element,
    card,
    rays,
    /** @param {RingView} view */
    update({ status }) {
      const text = status === 'over' ? t('overlay.ended') : t('ring.draw');
      fitText(word, text, 0.4);
      if (press) setAttributes(element, { 'aria-disabled': String(status === 'showing') });
    },
    /** @param {(Art & { name: string, kind: string }) | null} result */
    cover(result) {
      card.hidden = !result;
      if (!result) return;
      card.dataset.state = result.kind === 'prize' ? 'on' : 'blank';
      fill(picture, art(result));
      fitText(name, result.name);
    },
  };
}
