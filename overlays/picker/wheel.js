// The picker in the wheel's look. Whatever a wheel can't show, such as a crowd or a list of winners, is
// left to the usual board.

import { t } from '../shared/audience.js';
import { serverNow } from '../shared/clock.js';
import { changed, h } from '../shared/dom.js';
import { ifMixed, withPlatform } from '../shared/platforms.js';
import { createTimeline } from '../shared/timeline.js';
import { createWheel } from '../wheel/wheel.js';
import { board as usualBoard } from './board.js';
import { spinning, waiting } from './captions.js';

/** How long a winner stays under the pointer when entry is open again. */
const WINNER_STAYS_MS = 12_000;
const EMPTY = Array.from({ length: 12 }, (_, id) => ({ id, name: '', weight: 1 }));

/** @param {PickerSlice[]} slices */
const numbered = (slices) => slices.map((slice, id) => ({ ...slice, id }));

/** Entry is open again, and the last winner has had their moment. @param {PickerView} view */
const isGrowingAgain = ({ show, chat }) =>
  Boolean(show && chat?.entry && serverNow() >= show.ends_at + WINNER_STAYS_MS);

/** @param {PickerView} view */
function fitsWheel(view) {
  const { show, status, lock, closing, wheel } = view;
  if (lock || closing) return false;
  if (!show || isGrowingAgain(view)) return Boolean(wheel);
  return Boolean(show.detail.wheel) && (status === 'showing' || show.count === 1);
}

/** @type {Part<PickerView>['mount']} */
function mountWheel(root, { cue }) {
  const wheel = createWheel({ cue });
  const timeline = createTimeline();
  root.append(wheel.element);

  /** Each spin takes other digits of the receipt, and so stops elsewhere in its slice. @param {PickerShow} show @param {PickerWheel} spun @param {number} index */
  const stopOf = ({ receipt }, spun, index) => ({ id: spun.stops[index], receipt: receipt.slice(index) });

  /** @param {PickerShow} show @param {PickerWheel} spun @param {PickerView} view @param {Look} look */
  function run(show, spun, view, look) {
    const { spin_ms: duration, hold_ms: holdMs } = show.detail;
    const lap = createTimeline();
    timeline.onClear(lap.clear);
    spun.stops.forEach((_, index) => {
      const at = show.starts_at + index * (duration + holdMs);
      const isLast = index === spun.stops.length - 1;
      if (!isLast && serverNow() > at + duration + holdMs) return;
      const gone = view.repeats ? [] : spun.stops.slice(0, index);
      const [stop, caption] = [stopOf(show, spun, index), spinning(show, index).filter(Boolean).join(' · ')];
      timeline.at(index ? at : 0, () => {
        lap.clear();
        wheel.show(
          numbered(spun.slices).filter(({ id }) => !gone.includes(id)),
          look,
        );
        wheel.spin(lap, stop, { at, duration }, caption);
        if (show.count === 1) return;
        lap.at(at + duration, () => {
          wheel.land(stop);
          wheel.line.set(caption, show.results[index].name, 'win');
        });
        cue('win', at + duration);
      });
    });
  }

  /** @param {PickerShow} show @param {PickerWheel} spun @param {PickerView} view @param {Look} look @param {boolean} isNew */
  function reveal(show, spun, view, look, isNew) {
    const { prize, platform } = show.detail.spins[0];
    const winner = withPlatform(show.results[0].name, ifMixed(view, platform));
    if (wheel.show(numbered(spun.slices), look) || isNew) wheel.land(stopOf(show, spun, 0));
    wheel.line.set(prize ?? t('picker.congratulations'), winner, 'win');
    if (isNew) wheel.celebrate(timeline, show.ends_at, 'win');
  }

  return {
    update(view, look) {
      const show = isGrowingAgain(view) ? null : view.show;
      const isNew = changed(timeline, [show?.seq, view.status === 'showing']);
      if (isNew) timeline.clear();
      wheel.update(view);
      if (!show?.detail.wheel) {
        wheel.show(view.wheel?.length ? numbered(view.wheel) : EMPTY, look);
        wheel.rest();
        const [, coming, tone] = waiting(view);
        wheel.line.set(view.entrants ? t('picker.entrants', { count: view.in_drum }) : '', coming, tone);
      } else if (view.status !== 'showing') reveal(show, show.detail.wheel, view, look, isNew);
      else if (isNew) run(show, show.detail.wheel, view, look);
    },
    destroy() {
      timeline.clear();
      wheel.destroy();
    },
  };
}

/** @type {Part<PickerView>} */
export const board = {
  width: usualBoard.width,
  mount(root, context) {
    const holder = root.appendChild(h('div', 'picker-board'));
    const later = createTimeline();
    /** @type {ReturnType<Part<PickerView>['mount']> | undefined} */
    let mounted;

    /** @param {PickerView} view @param {Look} look */
    function update(view, look) {
      const isWheel = fitsWheel(view);
      if (changed(holder, isWheel)) {
        mounted?.destroy?.();
        holder.replaceChildren();
        mounted = (isWheel ? mountWheel : usualBoard.mount)(holder, context);
      }
      mounted?.update(view, look);
      later.clear();
      const growsAt = (view.show?.ends_at ?? 0) + WINNER_STAYS_MS;
      if (view.wheel && view.chat?.entry && serverNow() < growsAt)
        later.at(growsAt + 1, () => update(view, look));
    }

    return {
      update,
      destroy() {
        later.clear();
        mounted?.destroy?.();
      },
    };
  },
};
