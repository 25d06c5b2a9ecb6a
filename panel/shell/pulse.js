// Notices a server that is still connected and has stopped answering.
// It is asked only while the host is at the panel, so that one left open costs nothing.

import { storedToken } from '../shared/api.js';
import { live, publish } from '../shared/live.js';

const ASK_EVERY_MS = 3000;
const PATIENCE_MS = 3000;
/** How long after their last move the host is taken to be watching. */
const ATTENTION_MS = 60_000;

export const isStalled = () => live.isUp && live.get('pulse')?.isStalled === true;

export function takePulse() {
  let lastMoveAt = 0;
  let isAsking = false;

  /** The question goes to the thread that draws, which can be stuck while pages are still served. */
  async function ask() {
    const alarm = setTimeout(() => publish({ type: 'pulse', isStalled: true }), PATIENCE_MS);
    const headers = { Authorization: `Bearer ${storedToken()}` };
    // A server that has gone is the socket's to notice.
    await fetch(`/api/${live.settings.on_air}`, { headers })
      .then((response) => response.text())
      .catch(() => {});
    clearTimeout(alarm);
    publish({ type: 'pulse', isStalled: false });
  }

  async function keepAsking() {
    lastMoveAt = performance.now();
    if (isAsking) return;
    isAsking = true;
    while (performance.now() - lastMoveAt < ATTENTION_MS) {
      await ask();
      await new Promise((resolve) => setTimeout(resolve, ASK_EVERY_MS));
    }
    isAsking = false;
  }

  for (const type of ['pointermove', 'pointerdown', 'keydown', 'focus']) addEventListener(type, keepAsking);
  keepAsking();
}
