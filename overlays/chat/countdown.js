// A chat timer as a clock face.

/** @param {ChatTimer} timer @param {number} nowMs */
export const leftMs = (timer, nowMs) =>
  'left_ms' in timer ? timer.left_ms : Math.max(timer.ends_at - nowMs, 0);

/** Such as `0:07` or `1:02:03`. @param {ChatTimer} timer @param {number} nowMs */
export function clockFace(timer, nowMs) {
  const seconds = Math.ceil(leftMs(timer, nowMs) / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const two = (/** @type {number} */ part) => String(part).padStart(2, '0');
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(seconds % 60)}`;
}

/** When the face next changes. @param {ChatTimer | null | undefined} timer @param {number} nowMs */
export function nextTick(timer, nowMs) {
  const left = timer && 'ends_at' in timer ? leftMs(timer, nowMs) : 0;
  return left > 0 ? nowMs + (left % 1000 || 1000) : Infinity;
}

/** The clock of a winner who has yet to speak. @param {ChatClaim | undefined} claim */
export const claimTimer = (claim) => (claim?.status === 'waiting' ? claim.timer : undefined);
