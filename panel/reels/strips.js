// Changes how often a symbol stands on a strip, leaving the order of everything else as it was.

/** The distance from each place to the next, round the strip. @param {number[]} places @param {number} length */
const gaps = (places, length) =>
  places.map((place, index) => (places[index + 1] ?? places[0] + length) - place);

/**
 * A strip with `count` of the symbol. New ones go where it is rarest, and the most crowded go first.
 * @param {string[]} strip @param {string} id @param {number} count @param {number} [start] Where a first one goes.
 */
export function withCount(strip, id, count, start = 0) {
  const edited = [...strip];
  for (;;) {
    const places = edited.flatMap((shown, place) => (shown === id ? [place] : []));
    if (places.length === count) return edited;
    const room = gaps(places, edited.length);
    if (places.length > count) edited.splice(places[room.indexOf(Math.min(...room))], 1);
    else {
      const widest = room.indexOf(Math.max(...room));
      const place = places.length ? places[widest] + Math.ceil(room[widest] / 2) : start;
      edited.splice(place % (edited.length || 1), 0, id);
    }
  }
}
