// Builds elements. Strings always become text nodes, so nothing a user wrote can be markup.

/** @typedef {Record<string, any>} Attributes `onclick` and the like take functions; false and null are left out. */

/**
 * `h('button', { class: 'x', onclick }, 'Text')`
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes | string} [attributes] A string is the class. @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  return build(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes | string} [attributes] @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return build(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
}

/** @template {Element} E @param {E} element @param {Attributes | string} attributes @param {Child[]} children */
function build(element, attributes, children) {
  setAttributes(element, typeof attributes === 'string' ? { class: attributes || null } : attributes);
  fill(element, children);
  return element;
}

/** @param {Element} element @param {Attributes} attributes */
export function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') element.addEventListener(name.slice(2), value);
    else if (value === false || value === null || value === undefined) element.removeAttribute(name);
    else element.setAttribute(name, value === true ? '' : value);
  }
}

/** Replaces an element's children. @param {Element} element @param {Child[]} children */
export function fill(element, ...children) {
  const flat = /** @type {any[]} */ (children).flat(Infinity);
  element.replaceChildren(...flat.filter((child) => child || child === 0));
}

/** @type {WeakMap<object, string>} */
const lastSeen = new WeakMap();

/** Whether `data` differs from the last call for `owner`. It spares redrawing what has not changed. @param {object} owner @param {unknown} data */
export function changed(owner, data) {
  const json =
    JSON.stringify(data, (_, value) =>
      value instanceof Node ? new XMLSerializer().serializeToString(value) : value,
    ) ?? '';
  if (lastSeen.get(owner) === json) return false;
  lastSeen.set(owner, json);
  return true;
}

/** Adds a style sheet, before the host's own so that theirs wins. Resolves to whether it loaded. @param {string} href */
export function loadStyle(href) {
  return new Promise((resolve) => {
    const link = h('link', { rel: 'stylesheet', href });
    link.onload = () => resolve(true);
    link.onerror = () => (link.remove(), resolve(false));
    document.getElementById('texts')?.before(link);
  });
}
