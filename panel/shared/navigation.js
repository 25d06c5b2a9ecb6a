// Lets any card open a section without knowing the shell.

/** @type {(id: string, game?: string) => void} */
let open = () => {};

/** @param {string} id @param {string} [game] The chosen game stays, if this is left out. */
export const openSection = (id, game) => open(id, game);

/** @param {typeof open} listener */
export function onOpenSection(listener) {
  open = listener;
}
