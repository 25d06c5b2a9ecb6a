// The server names a field by its key, as programs and files do. The host knows it by its label.

const QUOTED_KEY = /["«]([a-z][a-z0-9_.]*)["»]/g;

/** @type {EventTarget | null} */
let lastEdited = null;
document.addEventListener('input', (event) => (lastEdited = event.target), { capture: true });

/** @param {Element} control @param {string} key */
function standsFor(control, key) {
  const path = control.getAttribute('data-path') ?? control.getAttribute('name');
  return `.${path}.`.includes(`.${key}.`);
}

/** @param {Element} control */
function labelOf(control) {
  const { labels } = /** @type {HTMLInputElement} */ (control);
  return labels?.[0]?.textContent ?? control.getAttribute('aria-label');
}

/**
 * Puts a label in place of each quoted key that has a control in `scope`.
 * @param {string} message
 * @param {ParentNode} scope
 * @param {EventTarget | null} [likeliest] The control to choose where several have one key.
 */
export function withLabels(message, scope, likeliest = lastEdited) {
  const controls = [...scope.querySelectorAll('[data-path], [name]')];
  return message.replace(QUOTED_KEY, (quoted, key) => {
    const candidates = controls.filter((control) => standsFor(control, key));
    const control = candidates.find((candidate) => candidate === likeliest) ?? candidates[0];
    const label = control && labelOf(control);
    if (!label) return quoted;
    return quoted.startsWith('«') ? `«${label}»` : `“${label}”`;
  });
}

/** A remark on an editor's field, led by the name of its row. @param {Remark} remark @param {HTMLElement} fields */
export function remarkInWords({ message, path }, fields) {
  const control = fields.querySelector(`[data-path="${CSS.escape(path)}"]`);
  const rowName = control?.closest('[role="group"]')?.getAttribute('aria-label');
  const text = withLabels(message, fields, control);
  return rowName ? `${rowName}: ${text}` : text;
}
