// A dialog whose contents are built once and kept, so that they follow the server while it is shut.

import { t } from '../../overlays/shared/texts.js';
import { button } from './controls.js';
import { openDialog } from './dialog.js';

/** Its controls act at once, so it has nothing to save. @param {string} title @param {Child} body */
export function createDrawer(title, body) {
  /** @type {ReturnType<typeof openDialog> | undefined} */
  let dialog;
  const close = () => dialog?.close();
  return {
    close,
    open() {
      if (dialog?.element.open) return;
      dialog = openDialog({ title, body, actions: button(t('panel.done'), close, 'primary') });
      dialog.element.classList.add('drawer');
    },
  };
}
