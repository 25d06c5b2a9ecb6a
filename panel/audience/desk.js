// The audience's desk, and fields that each stand for one of its options. A change is sent at once.

import { fill, h } from '../../overlays/shared/dom.js';
import { t } from '../../overlays/shared/texts.js';
import { outsideLink, plainInput } from '../chat/parts.js';
import { send } from '../shared/api.js';
import { field, notice, toggle } from '../shared/controls.js';
import { durationInput } from '../shared/duration.js';
import { live, watch } from '../shared/live.js';

const RULES = {
  points: 'https://legal.twitch.com/legal/channel-points-acceptable-use-policy',
  bits: 'https://legal.twitch.com/legal/bits-acceptable-use',
  youtube: 'https://support.google.com/youtube/answer/1620498',
};

/** The latest change, until it is answered. @type {Promise<unknown>} */
let sending = Promise.resolve(true);

/** @param {string} action @param {object} [body] */
export const order = (action, body) => send(`/api/audience/${action}`, body);

/** Whether the change that the host has just made, if any, was taken. */
export const wasTaken = async () => Boolean(await sending);

/** A key, such as a preset's id, as one step of a path whatever dots it has. @param {string} key */
export const pathStep = (key) => encodeURIComponent(key).replaceAll('.', '%2E');

/** @param {string} path */
const steps = (path) => path.split('.').map(decodeURIComponent);

/** @param {string} path Such as `entry.keyword`. @returns {any} */
export const option = (path) => steps(path).reduce((value, key) => value?.[key], live.audience.options);

/** Whether the server took it. @param {string} path @param {unknown} value */
export async function setOption(path, value) {
  const change = steps(path).reduceRight((inner, key) => ({ [key]: inner }), value);
  const sent = order('options', /** @type {object} */ (change));
  sending = sent;
  const answer = await sent;
  if (sending === sent) sending = Promise.resolve(true);
  return Boolean(answer);
}

/** Keeps a control showing an option, and gives what changes it. A refused change is put back. @param {string} path @param {(value: any) => void} show */
export function bind(path, show) {
  const { redraw } = watch(() => option(path), show);
  return async (/** @type {unknown} */ value) => {
    if (!(await setOption(path, value))) redraw();
  };
}

/** @param {string} path @param {string} label */
export function switchFor(path, label) {
  const control = toggle(label, (on) => change(on));
  const change = bind(path, control.set);
  return control.element;
}

/** @param {string} path @param {string} label @param {import('../../overlays/shared/dom.js').Attributes} [attributes] */
export function textFor(path, label, attributes) {
  const input = plainInput({ name: path, required: false, ...attributes });
  const change = bind(path, (text) => (input.value = text));
  input.onchange = () => change(input.value);
  return field(label, input);
}

/** @param {string} path @param {string} label @param {string} [help] */
export function numberFor(path, label, help) {
  const input = h('input', { type: 'number', name: path, min: 0, step: 1, inputmode: 'numeric' });
  const change = bind(path, (value) => (input.value = value));
  // What is no whole number is sent as one out of range, to be refused in words.
  input.onchange = () => change(/^\d{0,9}$/.test(input.value) ? Number(input.value) : 2 ** 31);
  return field(label, input, help);
}

/** An option in seconds. @param {string} path @param {string} label @param {string} [help] */
export function durationFor(path, label, help) {
  const duration = durationInput('seconds');
  const change = bind(path, duration.show);
  duration.input.onchange = async () => {
    const seconds = duration.read();
    if (seconds !== undefined) await change(seconds);
    duration.show(option(path));
  };
  return field(label, duration.input, help);
}

/** Controls that are there only while `isOn` holds. @param {(options: Record<string, any>) => unknown} isOn @param {Child[]} children */
export function onlyIf(isOn, ...children) {
  const element = h('div', 'stack', children);
  watch(
    () => Boolean(isOn(live.audience.options)),
    (on) => (element.hidden = !on),
  );
  return element;
}

/** Chromium would break a line between `!` and a Cyrillic letter. @param {string} text */
export const unbroken = (text) => text.replace(/!(?=\p{L})(?![a-z])/giu, '!\u2060');

/** @param {Child} title @param {Child[]} children */
export const fold = (title, ...children) =>
  h('details', 'audience-fold', h('summary', {}, title), h('div', 'stack', children));

/** The warning that is shown while paying earns something in this game. @param {string} game */
export function paidWarning(game) {
  const element = h('div', { class: 'stack', 'data-warning': 'paid' });
  const link = (/** @type {keyof RULES} */ name) =>
    h('li', {}, outsideLink(RULES[name], t(`play.rules_${name}`)));
  watch(
    () => live.audience.paid[game],
    (ways) => {
      const links = h(
        'ul',
        {},
        ways.includes('points') && link('points'),
        ways.includes('bits') && link('bits'),
        link('youtube'),
      );
      fill(
        element,
        ways.length > 0 &&
          notice(
            'advice',
            t('play.paid_warning', { ways: ways.map((way) => t(`play.paid_${way}`)).join(', ') }),
            links,
          ),
      );
    },
  );
  return element;
}
