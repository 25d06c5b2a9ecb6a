// The results as text: one line for chat, or a line each for anywhere else.

/** @typedef {Pick<PickerPlace, 'place' | 'name' | 'what' | 'prize'>} Held */

/** An entry for each place, or for each pair or team. @param {PickerMode} mode @param {Held[]} places */
export function resultLines(mode, places) {
  if (mode === 'pairs' || mode === 'teams') {
    /** @type {Map<string, (string | null)[]>} */
    const groups = new Map(places.map(({ what }) => [what, []]));
    for (const { what, name } of places) groups.get(what)?.push(name);
    return [...groups].map(([what, names]) => `${what}: ${names.join(mode === 'pairs' ? ' + ' : ', ')}`);
  }
  if (mode === 'tasks') return places.map(({ what, name }) => `${what} — ${name}`);
  const numbered = places.length > 1;
  return places.map(
    ({ place, name, prize }) => `${numbered ? `${place}. ` : ''}${name}${prize ? ` — ${prize}` : ''}`,
  );
}

/** @param {string} title @param {PickerMode} mode @param {Held[]} places */
export const chatLine = (title, mode, places) => `${title}: ${resultLines(mode, places).join('; ')}`;
