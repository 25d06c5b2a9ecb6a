// What a file does not settle is put to the host, one question at a time, with what each answer gives.
// An answered question stays, so that the answer can be changed.

import { fill, h } from '../../overlays/shared/dom.js';
import { number, t } from '../../overlays/shared/texts.js';
import { choice } from '../shared/controls.js';

/** @typedef {ListPreview['questions'][0]} Question */

const NAMES_SHOWN = 3;

/**
 * @param {Record<string, string>} choices The host's choices, which answers are written into.
 * @param {() => unknown} onAnswer
 * @param {(more: object) => Promise<ListPreview | Error>} tryOut Reads the file with further choices.
 */
export function questionsForm(choices, onAnswer, tryOut) {
  const element = h('div', { class: 'stack', hidden: true });
  /** @type {ReturnType<typeof put>[]} */
  const asked = [];

  /** @param {Question} question */
  function put({ text, answers }) {
    const outcomes = answers.map(() => h('span', 'hint', t('import.reading')));
    const control = choice(
      text,
      answers.map(({ label }, index) => [String(index), [h('strong', {}, label), outcomes[index]]]),
      (index) => answer(text, answers[Number(index)].choices),
      'import-answers',
    );
    control.element.classList.add('import-question');
    const keys = answers.flatMap((answer) => Object.keys(answer.choices));
    const others = Object.fromEntries(keys.map((key) => [key, undefined]));
    const isChosen = (/** @type {Question['answers'][0]} */ answer) =>
      Object.entries(answer.choices).every(([key, value]) => choices[key] === value);
    return {
      text,
      keys,
      element: control.element,
      isAnswered: () => answers.some(isChosen),
      async show() {
        control.set(String(answers.findIndex(isChosen)));
        for (const [index, answer] of answers.entries())
          fill(outcomes[index], outcome(await tryOut({ ...others, ...answer.choices })));
      },
    };
  }

  /** Later questions were about another reading, so they are forgotten. @param {string} text @param {object} chosen */
  function answer(text, chosen) {
    const place = asked.findIndex((question) => question.text === text);
    for (const { keys } of asked.slice(place)) keys.forEach((key) => delete choices[key]);
    asked.splice(place + 1).forEach((later) => later.element.remove());
    Object.assign(choices, chosen);
    onAnswer();
  }

  /** Returns whether everything is settled. @param {Question[]} questions */
  function show(questions) {
    const isStale = (/** @type {(typeof asked)[0]} */ old) =>
      !old.isAnswered() && !questions.some(({ text }) => text === old.text);
    for (const stale of asked.filter(isStale)) asked.splice(asked.indexOf(stale), 1)[0].element.remove();
    for (const question of questions) {
      if (!asked.every((old) => old.isAnswered())) break;
      if (asked.some((old) => old.text === question.text)) continue;
      const next = put(question);
      asked.push(next);
      element.append(next.element);
    }
    asked.forEach((question) => question.show());
    element.hidden = asked.length === 0;
    return asked.every((question) => question.isAnswered());
  }

  return { element, show };
}

/** @param {ListPreview | Error} preview */
function outcome(preview) {
  if (preview instanceof Error) return preview.message;
  if (preview.refusal) return preview.refusal.message;
  const { total, tickets, entrants } = preview;
  const counts = [t('import.entrants', { count: total }), t('import.tickets', { count: tickets })];
  const names = entrants
    .slice(0, NAMES_SHOWN)
    .map(({ name, weight }, index) => [
      index > 0 && ', ',
      h('bdi', {}, name),
      weight > 1 && ` ×${number(weight)}`,
    ]);
  return [`${counts.join(', ')}: `, names, total > NAMES_SHOWN && '…'];
}
