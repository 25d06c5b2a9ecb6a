// The chase of a cabinet's two sets of lamps. Pure, so that its rate of flashing can be tested.

/** Each set is lit once in this time, so the two together flash under three times a second. */
export const CHASE_MS = 820;

/** @param {number} set 0 or 1. */
export function chaseKeyframes(set) {
  const [first, second] = set ? [1, 0.2] : [0.2, 1];
  return [first, second, second].map((opacity, index) => ({
    opacity,
    offset: index / 2,
    easing: 'step-end',
  }));
}
