// Keeps the field that is being typed in clear of the editor's footer, which sticks to the window's foot.

const GAP_PX = 8;
const TYPED_IN = 'textarea, input:not([type=checkbox], [type=radio])';

/** @param {HTMLElement} fields @param {HTMLElement} footer */
export function keepClearOf(fields, footer) {
  function uncover() {
    const field = document.activeElement;
    if (!field?.matches(TYPED_IN) || !fields.contains(field)) return;
    const coveredPx = field.getBoundingClientRect().bottom + GAP_PX - footer.getBoundingClientRect().top;
    if (coveredPx > 0) scrollBy(0, coveredPx);
  }
  // The browser's own scrolling to a focused field comes after the event.
  fields.addEventListener('focusin', () => requestAnimationFrame(uncover));
  fields.addEventListener('input', uncover);
  // The footer grows when a problem is told in it.
  new ResizeObserver(uncover).observe(footer);
}
