// What the stage shows in the mode `auto`: the board, a corner card, both or nothing.
// It follows from what each game declares, and from the time.

/** How long a result stands, unless its game says otherwise. */
export const RESULT_MS = 7000;

/** @typedef {{ game: string, view: View, pages: GamePages }} Running */

/** The server time until which a game's whole board is wanted. @param {Running} running */
export function boardUntil({ view, pages }) {
  return pages.boardUntil?.(view) ?? (view.show ? view.show.ends_at + RESULT_MS : 0);
}

/** A game's card, with the answers to viewers that chat could not be given. @param {Running} running @param {number} nowMs @returns {CardWords | null} */
function cardOf({ view, pages }, nowMs) {
  const card = pages.card?.(view, nowMs) ?? null;
  const answer = view.chat?.notices.find((notice) => notice.until > nowMs);
  if (!answer) return card;
  const until = Math.min(answer.until, card?.until ?? Infinity);
  if (card) return { ...card, foot: answer.text, until };
  return { phase: 'answer', label: view.title, headline: answer.text, until };
}

/**
 * The one card to show. A lasting card comes first, whichever game has the stage.
 * A game that shows its board needs none.
 * @param {Running} onAir @param {Running[]} others @param {boolean} hasBoard @param {number} nowMs
 * @returns {(CardWords & { game: string }) | null}
 */
export function chooseCard(onAir, others, hasBoard, nowMs) {
  const cards = (hasBoard ? others : [onAir, ...others]).flatMap((running) => {
    const card = cardOf(running, nowMs);
    return card ? [{ ...card, game: running.game }] : [];
  });
  return cards.find((card) => card.lasting) ?? cards.find((card) => card.game === onAir.game) ?? null;
}
