// The section for the host's data and the program itself: back up, restore and quit.

import { t } from '../../overlays/shared/texts.js';
import { download, send } from '../shared/api.js';
import { button, card, chooseFile, hint, row } from '../shared/controls.js';
import { confirm } from '../shared/dialog.js';
import { toast } from '../shared/toast.js';

/** Sweden writes dates year first, which sorts well among file names. */
const today = () => new Date().toLocaleDateString('sv');

/** @param {File} file */
async function restore(file) {
  const question = {
    title: t('backup.restore_title'),
    text: t('backup.restore_question', { file: file.name }),
    action: t('backup.restore_action'),
  };
  if ((await confirm(question)) && (await send('/api/restore', file))) toast(t('backup.restored'));
}

async function quit() {
  if (await confirm({ title: t('backup.quit_title'), text: t('backup.quit_help'), action: t('backup.quit') }))
    await send('/api/quit');
}

/** @type {Section} */
export const data = {
  id: 'data',
  title: () => t('backup.section'),
  mount: () => [
    card(
      t('backup.title'),
      hint(t('backup.help')),
      row(
        button(t('backup.save'), () => download('/api/backup', `backup-${today()}.glassdrum`), 'primary'),
        button(t('backup.restore'), () => chooseFile('.glassdrum', restore)),
      ),
    ),
    card(t('backup.quit_title'), hint(t('backup.quit_help')), row(button(t('backup.quit'), quit, 'danger'))),
  ],
};
