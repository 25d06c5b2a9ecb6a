// A result's timer, in the form that clock faces are drawn from.

/** @param {TimerView} timer @returns {ChatTimer} */
export function countdownOf({ ends_at: endsAt, left_ms: leftMs, length_ms: lengthMs }) {
  return endsAt === null ? { left_ms: leftMs ?? 0 } : { ends_at: endsAt, length_ms: lengthMs };
}
