// The built-in sounds, made from oscillators. At full volume a fanfare peaks near −14 dBFS.

/** @typedef {[hertz: number, startS: number, lengthS: number, gain: number, wave?: OscillatorType, glideTo?: number]} Note */

const [C5, E5, G5, C6, E6, G6] = [523.25, 659.25, 783.99, 1046.5, 1318.5, 1568];
/** A sound that starts or stops faster than this clicks. */
const FADE_S = 0.005;

/** @param {number[]} notes @param {number} startS @param {number} stepS @param {number} lengthS @param {number} gain @returns {Note[]} */
const run = (notes, startS, stepS, lengthS, gain) =>
  notes.map((hertz, index) => [hertz, startS + index * stepS, lengthS, gain, 'triangle']);

/** @type {Record<Cue, Note[]>} */
const SOUNDS = {
  tick: [[1250, 0, 0.05, 0.08, 'triangle', 900]],
  start: [[220, 0, 0.35, 0.09, 'triangle', 880]],
  stop: [
    [170, 0, 0.16, 0.13, 'sine', 60],
    [720, 0, 0.04, 0.05, 'triangle'],
  ],
  drop: [
    [520, 0, 0.12, 0.13, 'sine', 260],
    [480, 0.16, 0.08, 0.07, 'sine', 300],
    [460, 0.26, 0.06, 0.04, 'sine', 320],
  ],
  coin: run([987.77, E6], 0, 0.07, 0.22, 0.08),
  win: [...run([C5, E5, G5], 0, 0.08, 0.25, 0.1), ...run([C6, E6, G5], 0.26, 0, 0.9, 0.06)],
  fanfare: [
    ...run([G5 / 2, C5, E5, G5], 0, 0.11, 0.22, 0.12),
    ...run([E5], 0.55, 0, 0.16, 0.12),
    ...run([C5, G5, C6, G6], 0.7, 0, 1.4, 0.05),
  ],
  blank: [
    [311, 0, 0.2, 0.09, 'triangle', 294],
    [262, 0.2, 0.45, 0.09, 'triangle', 220],
  ],
};

export const CUES = /** @type {Cue[]} */ (Object.keys(SOUNDS));

/** @param {AudioNode} output @param {Cue} cue @param {number} atS On the audio clock. @param {number} pitch */
export function synthesise(output, cue, atS, pitch = 1) {
  for (const [hertz, startS, lengthS, gain, type = 'sine', glideTo = hertz] of SOUNDS[cue]) {
    const [from, to] = [atS + startS, atS + startS + lengthS];
    const tone = new OscillatorNode(output.context, { type });
    const level = new GainNode(output.context, { gain: 0 });
    tone.frequency.setValueAtTime(hertz * pitch, from).exponentialRampToValueAtTime(glideTo * pitch, to);
    level.gain.setValueAtTime(0, from).linearRampToValueAtTime(gain, from + FADE_S);
    level.gain.exponentialRampToValueAtTime(gain / 100, to).linearRampToValueAtTime(0, to + FADE_S);
    tone.connect(level).connect(output);
    tone.start(from);
    tone.stop(to + FADE_S);
  }
}
