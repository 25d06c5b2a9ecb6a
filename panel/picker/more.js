// What a giveaway seldom needs: other modes and presets, the speed, the beacon, ending and undoing.

import { h } from '../../overlays/shared/dom.js';
import { t } from '../../overlays/shared/texts.js';
import { startRehearsal } from '../chat/rehearsal.js';
import { button, field, notice, row, select, setValue, toggle } from '../shared/controls.js';
import { createDrawer } from '../shared/drawer.js';
import { watch } from '../shared/live.js';
import { openSection } from '../shared/navigation.js';
import { speedChoice } from '../shared/speed.js';
import { presetChooser } from '../shell/presets.js';
import { endRound } from '../shell/round.js';
import { openSummary } from '../shell/summary.js';
import { beaconSwitch } from './beacon.js';
import { hasWinners, modeOptions } from './modes.js';
import { copyButtons } from './results.js';
import { changeMode, drawAgain } from './rounds.js';

/** @param {import('../shell/game.js').Game} game */
export function moreDrawer(game) {
  const mode = select(modeOptions(), async (chosen) => {
    if (await changeMode(game, chosen)) drawer.close();
    else game.refresh();
  });
  const asWheel = toggle(t('picker.set_style'), async (on) => {
    if (!(await game.send('configure', { style: on ? 'wheel' : 'roulette' }))) asWheel.set(!on);
  });
  const waits = notice('info', t('picker.preset_waits'));

  /** A button that leaves the drawer. @param {string} label @param {() => unknown} work @param {'danger'} [kind] */
  const leaving = (label, work, kind) =>
    button(
      label,
      () => {
        drawer.close();
        work();
      },
      kind,
    );
  const board = leaving('', () => game.send('all-winners', { on: !game.state.view.closing }));
  const rehearse = leaving(t('chat.rehearsal_start'), startRehearsal);
  const end = leaving(t('panel.end_round'), () => endRound(game));
  const undo = leaving('', () => drawAgain(game), 'danger');
  const drawer = createDrawer(t('picker.more'), [
    row(field(t('picker.set_mode'), mode)),
    h(
      'div',
      'row ends',
      presetChooser(game),
      leaving(t('panel.edit'), () => openSection('preset')),
    ),
    waits,
    speedChoice(),
    asWheel.element,
    beaconSwitch(game),
    h('h3', {}, t('panel.results')),
    row(
      board,
      leaving(t('panel.log'), () => openSummary(game)),
      copyButtons(game),
    ),
    h('h3', {}, t('panel.round')),
    row(rehearse, end, undo),
  ]);
  watch(
    () => /** @type {PickerState} */ (game.state),
    ({ view, desk, settings }) => {
      setValue(mode, view.mode);
      asWheel.set(desk?.settings.style === 'wheel');
      asWheel.element.hidden = view.mode !== 'winners';
      waits.hidden = !desk?.preset_waits;
      board.textContent = view.closing ? t('picker.hide_all') : t('picker.show_all');
      board.hidden = !hasWinners(view.mode);
      board.disabled = view.places === 0 || view.status === 'showing';
      rehearse.hidden = settings.rehearsal;
      end.disabled = view.status !== 'ready';
      undo.textContent = view.status === 'over' || view.draws === 0 ? t('picker.again') : t('picker.undo');
      undo.disabled = view.status === 'showing';
    },
  );
  return drawer;
}
