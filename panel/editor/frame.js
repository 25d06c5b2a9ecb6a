// The preset editor round a game's own fields. The server checks the draft as it is typed, and typing is never erased.

import { fill, h, setAttributes } from '../../overlays/shared/dom.js';
import { t } from '../../overlays/shared/texts.js';
import { attempt, post, Refusal, send } from '../shared/api.js';
import { button, field, hint, notice, row } from '../shared/controls.js';
import { ask, confirm } from '../shared/dialog.js';
import { keepList } from '../shared/list.js';
import { watch } from '../shared/live.js';
import { isSame } from '../shared/same.js';
import { toast } from '../shared/toast.js';
import { presetEntries } from '../shell/presets.js';
import { loadPreset } from '../shell/round.js';
import { chooseVersion } from './conflict.js';
import { Draft } from './draft.js';

const CHECK_DELAY_MS = 200;

export class Editor {
  #game;
  /** @type {Draft | undefined} */
  #draft;
  /** The preset that the draft is of, which stays if another is loaded meanwhile. */
  #id = '';
  /** The values that the draft started from, by which the server tells that the file has changed. */
  #base = {};
  #isDirty = false;
  #checkTimer = 0;
  #checks = 0;
  #fields = h('div', 'stack');
  #remarks = h('div', { class: 'stack remarks', role: 'status' });
  #remarkList = keepList(this.#remarks, {
    draw: (/** @type {{ tone: 'error' | 'advice', message: string }} */ { tone, message }) =>
      notice(tone, message),
  });
  #state = hint();
  #undo = button(t('panel.undo_edits'), () => this.#take(), 'quiet');
  #restore = button(t('panel.restore'), () => this.#restoreBundled(), 'danger');

  /** @param {import('../shell/game.js').Game} game */
  constructor(game) {
    this.#game = game;
    const buttons = row(
      h('button', 'button primary', t('panel.save')),
      button(t('panel.save_as'), () => this.#saveAs()),
      this.#undo,
      this.#state,
    );
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      this.#save();
    };
    this.element = h(
      'form',
      { class: 'card stack editor', novalidate: true, onsubmit },
      this.#fields,
      row(this.#restore),
      h('div', 'editor-foot stack', this.#remarks, buttons),
    );
    watch(
      () => ({ id: game.state.view.preset, values: game.state.preset }),
      ({ values }) => values && !this.#isDirty && this.#take(),
    );
    watch(
      () => [game.state, presetEntries()],
      () => {
        this.#draft?.refresh();
        this.#showState();
      },
    );
    addEventListener('beforeunload', (event) => this.#isDirty && event.preventDefault());
  }

  /** Starts again from the preset in play. */
  #take() {
    const { view, preset } = this.#game.state;
    this.#id = view.preset;
    this.#startFrom(preset);
  }

  /** @param {any} values */
  #startFrom(values) {
    this.#base = values;
    this.#isDirty = false;
    this.#build(structuredClone(values));
  }

  /** @param {any} values */
  #build(values) {
    const focused =
      this.#fields.contains(document.activeElement) && document.activeElement?.getAttribute('data-path');
    const draft = new Draft(values, { edited: () => this.#edited(), rebuild: () => this.#build(values) });
    if (this.#draft) this.#draft.pinned.replaceWith(draft.pinned);
    else this.#remarks.after(draft.pinned);
    this.#draft = draft;
    fill(
      this.#fields,
      draft.text('title', t('panel.preset_title')),
      this.#game.panel.editor?.(draft, this.#game.state),
    );
    if (focused)
      /** @type {HTMLElement | null} */ (this.#fields.querySelector(`[data-path="${focused}"]`))?.focus();
    this.#showState();
    this.#check();
  }

  #edited() {
    this.#isDirty = true;
    this.#showState();
    clearTimeout(this.#checkTimer);
    this.#checkTimer = window.setTimeout(() => this.#check(), CHECK_DELAY_MS);
  }

  #showState() {
    const file = `${this.#id}.toml`;
    this.#state.textContent = this.#isDirty ? t('panel.unsaved', { file }) : file;
    this.#undo.hidden = !this.#isDirty;
    this.#restore.hidden = !presetEntries().find(({ id }) => id === this.#id)?.bundled;
  }

  async #check() {
    const turn = ++this.#checks;
    const answer = await post('/api/presets/check', { values: this.#draft?.values }).catch(() => null);
    if (!answer || turn !== this.#checks) return;
    this.#showRemarks(answer.problems, answer.advice);
    this.#draft?.checked(answer.check);
  }

  /** @param {Remark[]} problems @param {Remark[]} advice */
  #showRemarks(problems, advice = []) {
    for (const input of this.#fields.querySelectorAll('[data-path]')) {
      setAttributes(input, {
        'aria-invalid': problems.some(({ path }) => path === input.getAttribute('data-path')) && 'true',
      });
    }
    this.#remarkList.show([
      ...problems.map(({ message }) => /** @type {const} */ ({ tone: 'error', message })),
      ...advice.map(({ message }) => /** @type {const} */ ({ tone: 'advice', message })),
    ]);
  }

  /** Sends the draft, and shows what is wrong with it. @param {() => Promise<any>} request */
  #submit(request) {
    return attempt(() =>
      request().catch((error) => {
        if (!(error instanceof Refusal) || !error.problems.length) throw error;
        this.#showRemarks(error.problems);
        /** @type {HTMLElement | null} */ (this.#fields.querySelector('[aria-invalid]'))?.focus();
        toast(t('panel.not_saved'), 'error');
      }),
    );
  }

  async #save() {
    // Limits that only the round knows, such as a quantity below what is already drawn.
    const beyond = /** @type {HTMLInputElement[]} */ ([...this.#fields.querySelectorAll('input')]).find(
      (input) => input.validity.customError,
    );
    if (beyond) return void beyond.reportValidity();
    const values = structuredClone(this.#draft?.values);
    const saved = await this.#submit(() => this.#write(values));
    if (!saved) return;
    this.#base = saved.values ?? this.#base;
    this.#isDirty = !isSame(values, this.#draft?.values);
    if (this.#id !== this.#game.state.view.preset) this.#take();
    else if (saved.keep === 'file') this.#startFrom(this.#base);
    this.#showState();
    toast(saved.keep ? t('presets.other_kept', { file: `${this.#id}.toml.bak` }) : t('panel.saved'));
  }

  /** Gives the values that the file then holds, and the host's choice if there was one to make. @param {object} values */
  async #write(values) {
    const path = `/api/presets/${encodeURIComponent(this.#id)}/save`;
    try {
      return await post(path, { values, base: this.#base });
    } catch (error) {
      if (!(error instanceof Refusal) || error.code !== 'file_changed') throw error;
      const keep = await chooseVersion(`${this.#id}.toml`);
      return keep && { ...(await post(path, { values, keep })), keep };
    }
  }

  async #saveAs() {
    const values = this.#draft?.values;
    const title = h('input', { value: values.title, required: true, autofocus: true });
    const answer = await ask({
      title: t('panel.save_as_title'),
      fields: field(t('panel.preset_title'), title),
      action: t('panel.save'),
      submit: () =>
        this.#submit(() => post('/api/presets/create', { values: { ...values, title: title.value } })),
    });
    if (!answer) return;
    toast(t('panel.saved_as', { file: `${answer.id}.toml` }));
    this.#isDirty = false;
    if (!(await loadPreset(this.#game, answer.id))) this.#take();
  }

  async #restoreBundled() {
    if (
      !(await confirm({
        title: t('panel.restore_title'),
        text: t('panel.restore_text'),
        action: t('panel.restore'),
      }))
    )
      return;
    if (await send(`/api/presets/${encodeURIComponent(this.#id)}/restore`)) this.#take();
  }
}
