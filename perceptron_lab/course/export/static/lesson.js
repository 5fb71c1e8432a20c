// A lesson's cells and its Python. in_browser/session.py decides what must run for each request.

import { element, fill, setText } from "../../../explorer/static/text.js";
import { Cell } from "./cell.js";
import { Python } from "./python.js";
import { WORDS, all, warn } from "./words.js";
import { forget, keep, keysUnder, recall } from "./work.js";

const RECORD = "record/"; // Python's own notes on each exercise

function readRecord() {
  return Object.fromEntries(keysUnder(RECORD).map((key) => [key.slice(RECORD.length), recall(key).content]));
}

export class Lesson {
  constructor({ name, language, python, formulas, notebook }) {
    this.name = name;
    this.gestures = []; // all that was done to the views, for a new Python to repeat
    this.told = 0; // how many of them this Python has had
    this.described = ""; // the cells, as it last heard of them
    this.running = this.active = null;
    this.watcher = new IntersectionObserver((changes) => this.scrolled(changes), { rootMargin: "200px" });

    const originals = new Map(notebook.cells.map((cell) => [cell.id, cell.source]));
    this.cells = all(".cell").map((root) => this.adopt(root, originals.get(root.dataset.cell)));
    this.restoreOthers();
    this.opened = Promise.all(this.cells.map((cell) => cell.openViews()));
    this.python = new Python(python, { language, formulas }, this);
    if (this.cells.some((cell) => cell.source !== cell.original || !cell.fingerprint)) this.python.ask({ kind: "compare" });
  }

  adopt(root, original) {
    const cell = new Cell(root, original, this);
    root.addEventListener("focusin", () => (this.active = cell));
    this.watcher.observe(root);
    return cell;
  }

  find(id) {
    return this.cells.find((cell) => cell.id === id);
  }

  before(cell) {
    return this.cells[this.cells.indexOf(cell) - 1];
  }

  /** Cells that the learner added, and their edits to cells that a new export has dropped. */
  restoreOthers() {
    for (const key of keysUnder(`${this.name}/`)) {
      const [id, { draft, after }] = [key.split("/").at(-1), recall(key)];
      if (!draft || this.find(id)) continue;
      const cell = this.add(this.find(after) ?? this.cells.at(-1), id);
      if (id.startsWith("added-")) continue;
      Object.assign(cell, { isLeftOver: true, source: "" });
      cell.root.prepend(element("p", "note small", WORDS.earlier));
    }
  }

  add(after = this.nearest, id = `added-${Date.now()}`) {
    const root = element("section", "cell", element("div", "code"), element("div", "outputs"));
    root.dataset.cell = id;
    after.root.after(root);
    const cell = this.adopt(root, null);
    this.cells.splice(this.cells.indexOf(after) + 1, 0, cell);
    return cell;
  }

  get nearest() {
    const isAbove = (cell) => cell.root.getBoundingClientRect().top < innerHeight / 2;
    return this.active?.isOnScreen ? this.active : (this.cells.filter(isAbove).at(-1) ?? this.cells[0]);
  }

  remove(cell) {
    cell.replaceOutputs();
    cell.root.remove();
    this.cells.splice(this.cells.indexOf(cell), 1);
    this.active = null;
    forget(cell.key);
  }

  scrolled(changes) {
    for (const { target, isIntersecting } of changes) {
      const cell = this.find(target.dataset.cell);
      if (cell) cell.isOnScreen = isIntersecting;
    }
    this.python.sendNext();
  }

  async run(cell) {
    const above = this.cells.slice(0, this.cells.indexOf(cell));
    for (const other of above) if (other.draft !== other.source && !other.isLeftOver) other.commit();
    // Above the first edit is only the lesson's code, which ends. If Stop caught any of it, it may run again.
    for (const other of above) {
      if (other.draft !== other.original) break;
      other.commit();
    }
    cell.commit();
    cell.root.ariaBusy = "true";
    await this.python.ask({ kind: "run", cell: cell.id });
    cell.root.ariaBusy = "false";
  }

  runAll() {
    this.restart();
    for (const cell of this.cells) if (!cell.needs && !cell.isLeftOver) this.run(cell);
  }

  /** A view's message for Python. A slider's only goes along with the next request. */
  async tell(cell, view, message) {
    const gesture = { cell: cell.id, view, message };
    if (message.kind === "slide") {
      const last = this.gestures.slice(this.told).at(-1);
      if (last?.cell === cell.id && last.view === view && last.message.kind === "slide") this.gestures.pop();
      return void this.gestures.push(gesture);
    }
    if (message.kind === "file") cell.file += 1;
    return (await this.python.ask({ kind: "message", cell: cell.id, gesture })) ?? { problem: WORDS.stopped };
  }

  stop(words = WORDS.stopped) {
    this.running?.stop(words);
    this.restart();
  }

  restart() {
    this.python.end();
    for (const cell of this.cells) cell.hasRun = false;
    [this.told, this.described, this.running] = [0, "", null];
    this.python.start();
  }

  // What Python calls.

  complete(request) {
    const cells = this.cells.map((cell) => cell.description);
    const isKnown = JSON.stringify(cells) === this.described;
    const gestures = this.gestures.slice(this.told);
    [this.described, this.told] = [JSON.stringify(cells), this.gestures.length];
    const record = request.gesture ? {} : readRecord(); // another tab may have added to it
    return { ...request, gestures, record, ...(isKnown ? {} : { cells }) };
  }

  spareRequest() {
    const cell = this.cells.find((cell) => cell.wantsToRun);
    return cell && { kind: "refresh", cell: cell.id };
  }

  async hear(event, { gesture }) {
    await this.opened;
    if (event.started) {
      this.running = this.find(event.started);
      this.report("running");
    }
    if (event.recorded) keep(RECORD + event.recorded, { content: event.content });
    if (event.finished) {
      this.running = null;
      if (event.outputs) this.forgetGestures(event.finished);
      await this.find(event.finished)?.finish(event);
    }
    const model = this.find(event.changed)?.views[event.view]?.model;
    if (model) for (const [name, value] of Object.entries(event.changes)) model.set(name, value);
    if (event.reply) {
      if (gesture && gesture.message.kind !== "train") this.gestures.splice(this.told++, 0, gesture);
      for (const cell of this.cells) cell.fingerprint = event.fingerprints[cell.id];
    }
  }

  forgetGestures(id) {
    const isKept = (gesture) => gesture.cell !== id;
    this.told = this.gestures.slice(0, this.told).filter(isKept).length;
    this.gestures = this.gestures.filter(isKept);
  }

  report(state) {
    if (document.body.dataset.python === "broken") warn("");
    document.body.dataset.python = state;
    setText(document.querySelector(".status"), WORDS[state]);
  }

  fail(problem, wasReady) {
    if (wasReady && this.running) return this.stop(fill(WORDS.crashed, { problem }));
    [this.told, this.described] = [0, ""];
    this.report("broken");
    warn(fill(WORDS.cannotStart, { problem }));
  }
}
