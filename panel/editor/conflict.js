// The question that Save asks when the preset's file has been edited elsewhere meanwhile.

import { h } from '../../overlays/shared/dom.js';
import { t } from '../../overlays/shared/texts.js';
import { button } from '../shared/controls.js';
import { openDialog } from '../shared/dialog.js';

/** Resolves to the version to keep, or to undefined after Cancel.
 * @param {string} file @returns {Promise<'editor' | 'file' | undefined>} */
export function chooseVersion(file) {
  const dialog = openDialog({
    title: t('presets.conflict_title'),
    body: h('p', {}, t('presets.conflict_text', { file })),
    actions: [
      button(t('panel.cancel'), () => dialog.close(), { autofocus: true }),
      button(t('presets.keep_file'), () => dialog.close('file')),
      button(t('presets.keep_editor'), () => dialog.close('editor'), 'primary'),
    ],
  });
  return dialog.closed;
}
