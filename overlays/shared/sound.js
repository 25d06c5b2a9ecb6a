// Plays cues at server times. A page that is hidden, has just loaded or lacks the game's turn is silent.

import { pageUrl } from './address.js';
import { serverNow } from './clock.js';
import { takeTurn } from './sound-turn.js';
import { synthesise } from './synth.js';

/** A cue later than this belongs to something that the page did not see happen. */
const LATENESS_MAX_MS = 300;
const TICK_GAP_MIN_MS = 1000 / 15;
/** Longer than the usual buffer, so that the audio thread wakes less, and a busy game does not make it crackle. */
const BUFFER_S = 0.04;
/** The longest that a host's own file plays. */
const SOUND_MAX_S = 10;
/** The host's files are mastered far louder than effects should sit under speech. */
const OWN_FILE_GAIN = 0.3;

/** OBS captures a page only while it is audible, which to Chromium is above −72 dBFS. Nobody hears this hum. */
const [HUM_HZ, HUM_GAIN] = [30, 0.001];
/** How long the hum sounds before a first cue, so that OBS has begun to capture. */
const HUM_LEAD_S = 0.2;

/** @type {AudioContext | undefined} */
let audio;
/** @type {{ tone: OscillatorNode, fromS: number, hasTicked?: boolean } | undefined} */
let hum;
let quietAtS = 0;
let sleepTimer = 0;
/** @type {Map<string, { url: string, buffer: Promise<AudioBuffer | null> }>} */
const ownSounds = new Map();

/** Loudness is heard on a curve. @param {number} volumePercent */
export const gainAt = (volumePercent) => (volumePercent / 100) ** 2;

/** Fetches the host's own sounds ahead of their use. @param {Look} look */
function loadOwnSounds({ files }) {
  const sounds = Object.keys(files).filter((name) => name.startsWith('sounds/'));
  const urls = new Map(
    sounds.map((name) => [name.split(/[/.]/)[1], pageUrl(`/look/${name}`, { v: files[name] })]),
  );
  for (const [cue, { url }] of ownSounds) if (urls.get(cue) !== url) ownSounds.delete(cue);
  for (const [cue, url] of urls) {
    if (!ownSounds.has(cue)) ownSounds.set(cue, { url, buffer: decode(url).catch(() => null) });
  }
}

/** @param {string} url */
async function decode(url) {
  return new OfflineAudioContext(2, 1, 48000).decodeAudioData(await (await fetch(url)).arrayBuffer());
}

/** @param {Cue} cue @param {number} atMs @param {Look} look @returns {Promise<AudioNode | undefined>} What to disconnect to silence it. */
export async function playCue(cue, atMs, look, pitch = 1) {
  loadOwnSounds(look);
  const context = (audio ??= new AudioContext({ latencyHint: BUFFER_S }));
  clearTimeout(sleepTimer);
  const [buffer] = await Promise.all([ownSounds.get(cue)?.buffer, context.resume()]);
  // Outside OBS, audio waits for a click, by when this cue may be long past.
  const waitMs = atMs - serverNow();
  const dueS = context.currentTime + Math.max(waitMs / 1000 - context.baseLatency, 0);
  hum ??= startHum(context);
  const atS = Math.max(dueS, hum.fromS + HUM_LEAD_S);
  sleepAfter(context, atS + (buffer ? Math.min(buffer.duration, SOUND_MAX_S) : 3));
  if (waitMs < -2 * LATENESS_MAX_MS) return;
  // Ticks that waited for the hum would all sound at once.
  if (cue === 'tick' && atS > dueS && hum.hasTicked) return;
  hum.hasTicked ||= cue === 'tick';
  const output = new GainNode(context, { gain: gainAt(look.volume) * (buffer ? OWN_FILE_GAIN : 1) });
  output.connect(context.destination);
  if (buffer) {
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(output);
    source.start(atS, 0, SOUND_MAX_S);
  } else synthesise(output, cue, atS, pitch);
  return output;
}

/** @param {AudioContext} context */
function startHum(context) {
  const tone = new OscillatorNode(context, { frequency: HUM_HZ });
  tone.connect(new GainNode(context, { gain: HUM_GAIN })).connect(context.destination);
  tone.start();
  return { tone, fromS: context.currentTime };
}

/** A running audio context costs CPU even in silence. @param {AudioContext} context @param {number} endS */
function sleepAfter(context, endS) {
  quietAtS = Math.max(quietAtS, endS);
  clearTimeout(sleepTimer);
  const sleep = () => {
    hum?.tone.stop();
    hum = undefined;
    context.suspend();
  };
  sleepTimer = window.setTimeout(sleep, (quietAtS - context.currentTime) * 1000);
}

/** @typedef {{ game: string, view: View, look: Look, wanted: boolean }} Tuning */

/** One stage's voice. */
export function createSpeaker() {
  /** @type {Tuning | undefined} */
  let tuning;
  /** @type {ReturnType<typeof takeTurn> | undefined} */
  let turn;
  /** @type {{ atMs: number, output: Promise<AudioNode | undefined> }[]} */
  let playing = [];
  /** What was under way when the page loaded is not heard. */
  let heardFromMs = Infinity;
  let lastTickMs = 0;

  function contend() {
    const game = tuning?.wanted && tuning.look.volume !== 0 && !document.hidden ? tuning.game : undefined;
    if (game === turn?.game) return;
    turn?.release();
    turn = game ? takeTurn(game) : undefined;
    for (const { output } of playing.splice(0)) output.then((node) => node?.disconnect());
  }
  document.addEventListener('visibilitychange', contend);

  return {
    /** Call before each update of the scene. @param {Tuning} next */
    tune(next) {
      const joined = tuning?.view;
      if (joined && heardFromMs === Infinity)
        heardFromMs = joined.status === 'showing' ? (joined.show?.ends_at ?? 0) + 1 : 0;
      tuning = next;
      contend();
      if (turn) loadOwnSounds(next.look);
    },

    destroy() {
      tuning = undefined;
      contend();
      document.removeEventListener('visibilitychange', contend);
    },

    /** @type {PartContext['cue']} */
    cue(name, atMs, { pitch = 1 } = {}) {
      const [asked, look, nowMs] = [turn, tuning?.look, serverNow()];
      if (!asked || !look || atMs < Math.max(heardFromMs, nowMs - LATENESS_MAX_MS)) return;
      if (name === 'tick' && Math.abs(atMs - lastTickMs) < TICK_GAP_MIN_MS) return;
      if (name === 'tick') lastTickMs = atMs;
      const output = asked
        .isOurs()
        .then((ours) => (ours && asked === turn ? playCue(name, atMs, look, pitch) : undefined));
      playing = [...playing.filter((cue) => cue.atMs > nowMs - SOUND_MAX_S * 1000), { atMs, output }];
    },
  };
}
