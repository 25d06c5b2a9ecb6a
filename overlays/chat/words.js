// Small joins that the games' words for the strip and the card share.

/** @param {(string | false | 0 | null | undefined)[]} parts */
export const dotted = (parts) => parts.filter(Boolean).join(' · ');

/** @param {string[]} names @param {number} total */
export const listed = (names, total) =>
  names.join(', ') + (total > names.length ? ` +${total - names.length}` : '');
