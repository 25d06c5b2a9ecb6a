// The wheel game's board. It shows nothing of a result until the spin has ended.

import { t } from '../shared/audience.js';
import { serverNow } from '../shared/clock.js';
import { changed } from '../shared/dom.js';
import { createTimeline } from '../shared/timeline.js';
import { WHEEL_WIDTH, createWheel } from './wheel.js';

/** How long a slice that has run out stays under the pointer, before the others close over it. */
const SPENT_STAYS_MS = 12_000;

/** The slices that can come up, and the one that just has. @param {WheelView} view @param {number} [drawn] */
const slicesOf = (view, drawn) =>
  view.slices
    .map((slice, id) => ({ ...slice, id }))
    .filter(({ id, remaining }) => remaining !== 0 || id === drawn);

/** The latest result, unless another wheel is shown or its slice has been edited away. @param {WheelView} view */
function resultOn({ show, wheel, slices }) {
  const result = show?.results[0];
  return result?.wheel === wheel && slices[result.slice]?.name === result.name ? result : undefined;
}

/** @param {NonNullable<WheelView['show']>} show */
function caption({ for: name, detail: { outcome } }) {
  if (outcome === 'task') return name ? t('wheel.task_from', { name }) : t('wheel.task');
  if (outcome === 'blank') return name ? t('wheel.blank_for', { name }) : t('wheel.blank');
  return name ? t('wheel.won_by', { name }) : t('wheel.stops_on');
}

/** What the plate says while it has no result. @param {WheelView} view */
function invitation({ status, is_spent: isSpent, kind }) {
  if (status === 'over' || isSpent) return t('overlay.thanks');
  return kind === 'task' ? t('wheel.invitation_task') : t('wheel.invitation');
}

/** @type {Part<WheelView>} */
export const board = {
  width: WHEEL_WIDTH,
  mount(root, context) {
    const wheel = createWheel(context);
    const [timeline, closing] = [createTimeline(), createTimeline()];
    root.append(wheel.element);

    /** @param {WheelView} view @param {Look} look */
    function rest(view, look) {
      timeline.clear();
      changed(timeline, null);
      const left = slicesOf(view);
      wheel.show(
        left.length > 0
          ? left
          : view.slices.map((slice, id) => ({ ...slice, id, kind: 'blank', colour: null })),
        look,
      );
      wheel.rest();
      wheel.line.set('', invitation(view));
    }

    /** @param {WheelView} view @param {Look} look */
    function update(view, look) {
      const [{ show }, result] = [view, resultOn(view)];
      wheel.update(view);
      closing.clear();
      if (!show || !result) return rest(view, look);
      const hasRunOut = view.slices[result.slice].remaining === 0 && !view.is_spent;
      if (hasRunOut && serverNow() >= show.ends_at + SPENT_STAYS_MS) return rest(view, look);

      const isSpinning = view.status === 'showing';
      const stop = { id: result.slice, receipt: show.receipt };
      const isRepainted = wheel.show(slicesOf(view, result.slice), look);
      const isNewPhase = changed(timeline, [show.seq, isSpinning]);
      if (isNewPhase) timeline.clear();
      if (isSpinning) {
        if (!isNewPhase) return;
        if (isRepainted) wheel.rest();
        const timing = { at: show.starts_at, duration: show.ends_at - show.starts_at };
        return wheel.spin(
          timeline,
          stop,
          timing,
          show.for ? t('wheel.spinning_for', { name: show.for }) : '',
        );
      }
      const { outcome } = show.detail;
      if (isNewPhase || isRepainted) wheel.land(stop);
      wheel.line.set(caption(show), result.name, outcome === 'blank' ? 'blank' : 'win');
      if (isNewPhase) wheel.celebrate(timeline, show.ends_at, outcome === 'prize' ? 'win' : outcome);
      if (hasRunOut) closing.at(show.ends_at + SPENT_STAYS_MS, () => rest(view, look));
    }

    return {
      update,
      destroy() {
        timeline.clear();
        closing.clear();
        wheel.destroy();
      },
    };
  },
};
