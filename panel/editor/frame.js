// The preset editor round a game's own fields. The server checks the draft as it is typed, and typing is never erased.

import { fill, h, setAttributes } from '../../overlays/shared/dom.js';
import { t } from '../../overlays/shared/texts.js';
import { attempt, post, Refusal, send } from '../shared/api.js';
import { button, hint, notice, row, whileBusy } from '../shared/controls.js';
import { ask, confirm } from '../shared/dialog.js';
import { remarkInWords } from '../shared/labels.js';
import { keepList } from '../shared/list.js';
import { live, watch } from '../shared/live.js';
import { isSame } from '../shared/same.js';
import { toast } from '../shared/toast.js';
import { presetEntries } from '../shell/presets.js';
import { loadPreset } from '../shell/round.js';
import { chooseVersion } from './conflict.js';
import { Draft } from './draft.js';
import { keepClearOf } from './footer.js';
import { titleField } from './new-title.js';

const CHECK_DELAY_MS = 200;

/** Unfolds whatever hides a field, and focuses it. @param {Element | null} field */
function reveal(field) {
  if (!(field instanceof HTMLElement)) return;
  for (let fold = field.closest('details'); fold; fold = fold.parentElement?.closest('details') ?? null) {
    fold.open = true;
  }
  field.focus();
}

export class Editor {
  #game;
  /** @type {Draft | undefined} */
  #draft;
  /** The preset that the draft is of. */
  #id = '';
  /** The values that the draft started from, by which the server tells that the file has changed. */
  #base = {};
  #isDirty = false;
  /** Unsaved edits of presets that are not in play, by id. @type {Map<string, { base: object, values: object }>} */
  #setAside = new Map();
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
    const save = h('button', 'button primary', t('panel.save'));
    const buttons = row(
      save,
      button(t('panel.save_as'), () => this.#saveAs()),
      this.#undo,
      this.#state,
    );
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      whileBusy(save, () => this.#save());
    };
    const footer = h('div', 'editor-foot stack', this.#remarks, buttons);
    keepClearOf(this.#fields, footer);
    this.element = h(
      'form',
      { class: 'card stack editor', novalidate: true, onsubmit },
      this.#fields,
      row(this.#restore),
      footer,
    );
    watch(
      () => [live.get('preset', game.name)?.id, game.state.preset],
      ([id]) => id && this.#follow(id),
    );
    watch(
      () => [game.state, presetEntries()],
      () => {
        this.#draft?.refresh();
        this.#showState();
      },
    );
    addEventListener('beforeunload', (event) => {
      if (this.#isDirty || this.#setAside.size > 0) event.preventDefault();
    });
  }

  /** Shows the preset in play. Unsaved edits of another come back when it does. @param {string} id */
  #follow(id) {
    if (this.#isDirty && id === this.#id) return;
    if (this.#isDirty) {
      this.#setAside.set(this.#id, { base: this.#base, values: this.#draft?.values });
      toast(t('panel.edits_set_aside', { file: `${this.#id}.toml` }));
    }
    this.#take();
    const edits = this.#setAside.get(id);
    if (!edits) return;
    this.#setAside.delete(id);
    this.#base = edits.base;
    this.#isDirty = true;
    this.#build(edits.values);
  }

  /** Starts again from the preset in play. */
  #take() {
    const { id, values } = live.get('preset', this.#game.name);
    this.#id = id;
    this.#startFrom(values);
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
    const wereOpen = this.#folds().map((fold) => fold.open);
    const draft = new Draft(values, { edited: () => this.#edited(), rebuild: () => this.#build(values) });
    if (this.#draft) this.#draft.pinned.replaceWith(draft.pinned);
    else this.#remarks.after(draft.pinned);
    this.#draft = draft;
    fill(
      this.#fields,
      draft.text('title', t('panel.preset_title')),
      this.#game.panel.editor?.(draft, this.#game.state),
    );
    this.#folds().forEach((fold, index) => (fold.open ||= wereOpen[index]));
    if (focused)
      /** @type {HTMLElement | null} */ (this.#fields.querySelector(`[data-path="${focused}"]`))?.focus();
    this.#showState();
    this.#check();
  }

  #folds() {
    return /** @type {HTMLDetailsElement[]} */ ([...this.#fields.querySelectorAll('details.fold')]);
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
    /** @param {Remark[]} remarks @param {'error' | 'advice'} tone */
    const worded = (remarks, tone) =>
      remarks.map((remark) => ({ tone, message: remarkInWords(remark, this.#fields) }));
    this.#remarkList.show([...worded(problems, 'error'), ...worded(advice, 'advice')]);
  }

  /** Sends the draft, and shows what is wrong with it. @param {() => Promise<any>} request */
  #submit(request) {
    return attempt(() =>
      request().catch((error) => {
        if (!(error instanceof Refusal) || !error.problems.length) throw error;
        this.#showRemarks(error.problems);
        reveal(this.#fields.querySelector('[aria-invalid]'));
        toast(t('panel.not_saved'), 'error');
      }),
    );
  }

  async #save() {
    // Limits that only the round knows, such as a quantity below what is already drawn.
    const beyond = /** @type {HTMLInputElement[]} */ ([...this.#fields.querySelectorAll('input')]).find(
      (input) => input.validity.customError,
    );
    if (beyond) {
      reveal(beyond);
      beyond.reportValidity();
      return;
    }
    const values = structuredClone(this.#draft?.values);
    const id = this.#id;
    const saved = await this.#submit(() => this.#write(id, values));
    if (!saved) return;
    // Another preset may have come into play meanwhile.
    if (id !== this.#id) return void this.#setAside.delete(id);
    this.#base = saved.values ?? this.#base;
    this.#isDirty = !isSame(values, this.#draft?.values);
    if (saved.keep === 'file') this.#startFrom(this.#base);
    this.#showState();
    toast(saved.keep ? t('presets.other_kept', { file: `${this.#id}.toml.bak` }) : t('panel.saved'));
  }

  /** Gives the values that the file then holds, and the host's choice if there was one to make.
   * @param {string} id @param {object} values */
  async #write(id, values) {
    const path = `/api/presets/${encodeURIComponent(id)}/save`;
    try {
      return await post(path, { values, base: this.#base });
    } catch (error) {
      if (!(error instanceof Refusal) || error.code !== 'file_changed') throw error;
      const keep = await chooseVersion(`${id}.toml`);
      return keep && { ...(await post(path, { values, keep })), keep };
    }
  }

  async #saveAs() {
    const values = this.#draft?.values;
    const title = titleField(this.#game.name, values.title);
    const answer = await ask({
      title: t('panel.save_as_title'),
      fields: title.element,
      action: t('panel.save'),
      submit: () =>
        this.#submit(() => post('/api/presets/create', { values: { ...values, title: title.input.value } })),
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
