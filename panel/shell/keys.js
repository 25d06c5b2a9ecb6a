// The panel's keys. They go by position, so they work in any layout, and never fire while typing.

const OFF_KEY = 'glassdrum.letter-keys-off';
const TYPING =
  'textarea, [contenteditable], input:not([type=radio], [type=checkbox], [type=range], [type=color])';
const CONTROL = 'button, a, input, select, summary, [tabindex="0"]';

/** Single letters can be turned off, for speech input and the like. */
export const letterKeys = {
  get on() {
    return !localStorage.getItem(OFF_KEY);
  },
  set on(on) {
    if (on) localStorage.removeItem(OFF_KEY);
    else localStorage.setItem(OFF_KEY, 'yes');
  },
};

/** @param {Record<string, () => unknown>} actions By `KeyboardEvent.code`. */
export function listenForKeys(actions) {
  // Space belongs to a control that was reached by keyboard, but not to one left focused by a click.
  let isTabbing = true;
  addEventListener('pointerdown', () => (isTabbing = false), true);
  addEventListener('keydown', (event) => {
    const { code, target } = event;
    if (code === 'Tab') isTabbing = true;
    if (!actions[code] || event.ctrlKey || event.metaKey || event.altKey || !(target instanceof Element))
      return;
    if (target.matches(TYPING) || document.querySelector('dialog[open]:not(.present)')) return;
    if (
      code === 'Space'
        ? isTabbing && target.matches(CONTROL)
        : !letterKeys.on || (isTabbing && target.matches('select'))
    )
      return;
    event.preventDefault();
    if (code === 'Space' && target instanceof HTMLElement && !target.matches('dialog')) target.blur();
    if (!event.repeat) actions[code]();
  });
}
