// One cell of code: its editor or options, its outputs, and what is kept of it.

import { PageModel, readState } from "../../../explorer/static/page.js";
import { button, element, fill } from "../../../explorer/static/text.js";
import { openView } from "../../../explorer/static/views.js";
import { Editor } from "./editor.js";
import { openUpload } from "./upload.js";
import { WORDS, all } from "./words.js";
import { keep, recall, whenChanged } from "./work.js";

export class Cell {
  /** `original` is the lesson's own code, or null for a cell that the lesson does not have. */
  constructor(root, original, lesson) {
    const { cell, exercise, shown, needs } = root.dataset;
    this.root = root;
    this.id = cell;
    this.key = exercise ? `exercise/${exercise}` : `${lesson.name}/${cell}`;
    this.original = original;
    this.lesson = lesson;
    this.needs = recall(this.key).draft ? undefined : needs; // an edit from an earlier export stays in reach
    this.outputs = root.querySelector(".outputs");
    this.options = all(".options button", root);
    this.shown = this.fingerprint = shown; // those of the outputs on show, and of the code as it now is
    this.views = [];
    this.printed = ""; // the outputs as text, for the download
    this.file = null; // counts the files chosen with its button
    this.isOnScreen = this.hasRun = this.isLeftOver = false;

    const stored = recall(this.key);
    this.source = stored.source ?? original ?? ""; // what Python is given: `draft` may be half typed
    this.isStopped = Boolean(stored.isStopped);
    if (this.options.length) this.addOptions();
    else if (!this.needs) this.addEditor();
    this.showStored();
    whenChanged(this.key, () => this.showStored());
    if (stored.isSolved) this.shown = ""; // checking again shows the verdict, and puts back an explorer's settings
    if (this.isStopped) this.say(WORDS.stopped);
  }

  addOptions() {
    for (const option of this.options) {
      option.addEventListener("click", () => {
        this.edit(option.value);
        this.lesson.run(this);
      });
    }
  }

  addEditor() {
    const run = () => this.lesson.run(this);
    this.editor = new Editor((draft) => this.edit(draft), run);
    const isAdded = this.original === null;
    const discard = () => {
      if (this.draft.trim() && !confirm(WORDS.confirm)) return;
      if (isAdded) return this.lesson.remove(this);
      this.editor.show(this.original);
      this.edit(this.original);
      run();
    };
    const actions = element(
      "div",
      "actions",
      button("run", this.root.dataset.exercise ? WORDS.check : WORDS.run, run),
      button("indent", WORDS.indent, () => this.editor.indent()),
      button("discard", isAdded ? WORDS.remove : WORDS.restore, discard),
    );
    this.root.querySelector(".code").replaceChildren(this.editor.element, actions);
  }

  showStored() {
    const stored = recall(this.key);
    this.draft = stored.draft ?? this.original ?? "";
    this.editor?.show(this.draft);
    this.showDraft();
    this.showTick(stored.isSolved);
  }

  showDraft() {
    this.root.classList.toggle("edited", this.draft !== this.original);
    for (const option of this.options) option.ariaPressed = String(option.value === this.draft);
  }

  showTick(isSolved) {
    if (isSolved) this.root.dataset.solved = WORDS.solved;
    else delete this.root.dataset.solved;
  }

  /** The lesson's own code is not kept, so that a new export can change it. */
  own(code) {
    return code === this.original ? null : code;
  }

  edit(draft) {
    this.draft = draft;
    this.showDraft();
    keep(this.key, { draft: this.own(draft), after: this.lesson.before(this)?.id });
  }

  commit() {
    if (this.source === this.draft && !this.isStopped) return;
    this.source = this.draft;
    this.isStopped = false;
    keep(this.key, { source: this.own(this.source), isStopped: false });
  }

  /** It will not run unasked again until it is changed. */
  stop(words) {
    this.isStopped = true;
    this.shown = "";
    keep(this.key, { isStopped: true });
    this.say(words);
  }

  say(words) {
    this.replaceOutputs(element("p", "output error", words));
  }

  replaceOutputs(...outputs) {
    for (const { view } of this.views.splice(0)) view.close();
    this.outputs.replaceChildren(...outputs);
    this.printed = "";
  }

  /** For Python. */
  get description() {
    const { id, source, original, shown, isStopped, file } = this;
    return { id, source, original: original ?? "", shown, isStopped, file, hasHelp: Boolean(this.root.querySelector(".help")) };
  }

  /** Whether it is worth running while Python has nothing else to do. */
  get wantsToRun() {
    const isBehind = this.shown !== this.fingerprint || (this.views.length > 0 && !this.hasRun);
    return this.isOnScreen && isBehind && !this.isStopped && Boolean(this.source.trim());
  }

  async finish({ fingerprint, outputs, needs, failedAbove, isSolved }) {
    this.hasRun = true;
    if (!outputs) return;
    const made = outputs.map(({ html, state }) => {
      const output = element("div", state ? "output" : "output wide");
      if (state) output.dataset.state = state;
      else output.innerHTML = html;
      return output;
    });
    if (needs && !this.needs) made.push(element("p", "note small", fill(WORDS.lacks, { package: needs })));
    if (failedAbove) {
      const link = button("", WORDS.failedAbove, () => this.lesson.find(failedAbove).root.scrollIntoView());
      made.push(element("p", "", link));
    }
    this.outputs.style.minHeight = `${this.outputs.offsetHeight}px`; // or the page would jump
    this.replaceOutputs(...made);
    this.shown = fingerprint;
    this.printed = outputs.map(({ text }) => `${text.trimEnd()}\n`).join("");
    this.root.classList.toggle("outdated", fingerprint !== this.root.dataset.shown);
    if (this.root.dataset.exercise && isSolved !== undefined) {
      keep(this.key, { isSolved });
      this.showTick(isSolved);
    }
    await this.openViews();
    this.outputs.style.minHeight = "";
  }

  async openViews() {
    for (const root of all("[data-state]", this.outputs)) {
      const place = this.views.length;
      const state = await readState(root.dataset.state);
      delete root.dataset.state;
      const model = new PageModel(state, (message) => this.lesson.tell(this, place, message));
      root.classList.toggle("pl-explorer", "scene" in state);
      this.views.push({ model, view: ("scene" in state ? openView : openUpload)(root, model) });
    }
  }
}
