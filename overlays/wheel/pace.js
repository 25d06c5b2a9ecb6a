// How often a spinning wheel moves. A graphics card turns it for nothing, so it moves at every frame.
// Without one the processor turns each pixel, beside the game and the encoder, so it moves half as often.

const STEPS_PER_SECOND = 30;

function hasGraphicsCard() {
  const probe = document.createElement('canvas').getContext('webgl', { failIfMajorPerformanceCaveat: true });
  const names = probe?.getExtension('WEBGL_debug_renderer_info');
  const renderer = names && probe?.getParameter(names.UNMASKED_RENDERER_WEBGL);
  probe?.getExtension('WEBGL_lose_context')?.loseContext();
  return probe !== null && !/swiftshader|llvmpipe|basic render/i.test(renderer);
}

/** @type {boolean | undefined} */
let isSmooth;

/** Gives the easing for a spin of any length. The first call takes a moment, so it is made before any spin. */
export function spinEasing() {
  isSmooth ??= hasGraphicsCard();
  return (/** @type {number} */ durationMs) =>
    isSmooth ? 'linear' : `steps(${Math.ceil((durationMs / 1000) * STEPS_PER_SECOND)})`;
}
