// A deck. reveal.js turns the slides; this fits each to the screen and opens its explorers.

import { PageModel, readState } from "../../../explorer/static/page.js";
import { fill } from "../../../explorer/static/text.js";
import { openView } from "../../../explorer/static/views.js";
import { Python } from "./python.js";
import { all, embedded } from "./words.js";

const { Reveal, RevealNotes } = /** @type {any} */ (window);
const DECK = embedded("deck");
const IS_PRINTING = location.search.includes("print-pdf");
const SMALLEST_TYPE = 0.6; // of the usual size

/** Python for the controls that train again. It starts when the teacher first reaches for an explorer. */
class Trainer {
  python = null;
  models = new Map();
  slid = new Map(); // each explorer's latest position, which goes along with the next request

  ask(request) {
    this.python ??= new Python(DECK.python, { language: DECK.language, formulas: {} }, this);
    return this.python.ask(request);
  }

  async tell(cell, view, message) {
    const gesture = { cell, view, message };
    if (message.kind === "slide") return void this.slid.set(`${cell}/${view}`, gesture);
    return (await this.ask({ kind: "message", cell, gesture })) ?? { problem: this.problem };
  }

  // What Python calls.

  complete(request) {
    const made = { ...request, gestures: [...this.slid.values()], ...(this.knowsCells ? {} : { cells: DECK.cells }) };
    this.slid.clear();
    this.knowsCells = true;
    return made;
  }

  hear({ changed, view, changes = {} }) {
    for (const [name, value] of Object.entries(changes)) this.models.get(`${changed}/${view}`)?.set(name, value);
  }

  fail(problem) {
    this.knowsCells = false;
    this.problem = fill(DECK.cannotStart, { problem });
  }

  spareRequest() {}

  report() {}
}

async function openExplorer(root, trainer) {
  const [cell, view] = [root.dataset.cell, Number(root.dataset.view)];
  const model = new PageModel(await readState(root.dataset.state), (message) => trainer.tell(cell, view, message));
  delete root.dataset.state;
  trainer.models.set(`${cell}/${view}`, model);
  openView(root, model);
  root.addEventListener("focusin", () => trainer.ask({ kind: "refresh", cell }), { once: true });
}

/** The largest type at which nothing spills. */
function fit(frame) {
  const spills = (box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;
  const usual = Math.min(frame.clientHeight / 21, frame.clientWidth / 31);
  for (let size = usual; size > SMALLEST_TYPE * usual; size *= 0.96) {
    frame.style.fontSize = `${size}px`;
    if (!all(".body, .pl-explorer", frame).some(spills)) return;
  }
}

/** A clicker sends these two keys, which an explorer or its slider would otherwise take. */
function followClicker(event) {
  const turn = { PageDown: Reveal.next, PageUp: Reveal.prev }[event.key];
  if (!turn) return;
  event.preventDefault();
  event.stopPropagation();
  if (document.fullscreenElement?.matches(".pl-explorer")) document.exitFullscreen();
  all(":focus")[0]?.blur();
  turn();
}

async function openDeck() {
  const trainer = new Trainer();
  for (const root of all(".pl-explorer")) root.classList.add("pl-fill");
  await Promise.all(all("[data-cell]").map((root) => openExplorer(root, trainer)));
  const fitShown = () => all(IS_PRINTING ? ".frame" : ".present > .frame").forEach(fit);
  addEventListener("keydown", followClicker, { capture: true });
  addEventListener("resize", fitShown);
  document.fonts.addEventListener("loadingdone", fitShown);
  for (const event of ["ready", "slidechanged", "pdf-ready"]) Reveal.on(event, fitShown);
  Reveal.on("pdf-ready", () => document.fonts.ready.then(() => setTimeout(print, 500))); // once the explorers have drawn
  // Slides are laid out at the screen's own size, since a scaled explorer would blur and miss the pointer.
  const size = IS_PRINTING ? { width: 1280, height: 720 } : { width: "100%", height: "100%" };
  await Reveal.initialize({
    ...size,
    margin: 0,
    minScale: 1,
    maxScale: 1,
    center: false,
    controls: false,
    hash: true,
    slideNumber: "c/t",
    transition: "none",
    scrollActivationWidth: null,
    pdfSeparateFragments: false,
    pdfMaxPagesPerSlide: 1,
    plugins: [RevealNotes],
  });
}

openDeck();
