// A box for code: a plain textarea, which every phone can type in, over a coloured copy of its text.

import { element } from "../../../explorer/static/text.js";
import { WORDS } from "./words.js";

const INDENT = "    ";
const KEYWORDS =
  "and as assert break class continue def del elif else except False finally for from if import in is lambda None not or pass raise return True try while with yield";
// The groups have the names of Pygments' classes, whose colours the page already has.
const TOKEN = new RegExp(
  String.raw`(?<c1>#.*)|(?<s>"[^"\n]*"|'[^'\n]*')|\b(?<k>${KEYWORDS.replaceAll(" ", "|")})\b|\b(?<m>\d[\d._]*)|(?<blank>\.\.\.)`,
  "g",
);

function coloured(source) {
  const pieces = [];
  let end = 0;
  for (const match of source.matchAll(TOKEN)) {
    const kind = Object.keys(match.groups).find((name) => match.groups[name]);
    pieces.push(source.slice(end, match.index), element("span", kind, match[0]));
    end = match.index + match[0].length;
  }
  return [...pieces, source.slice(end), "\n"];
}

export class Editor {
  constructor(onEdit, onRun) {
    const input = (this.input = element("textarea"));
    const off = { spellcheck: "false", autocapitalize: "off", autocorrect: "off", autocomplete: "off" };
    for (const [name, value] of Object.entries({ ...off, rows: 1, "aria-label": WORDS.code })) input.setAttribute(name, value);
    this.copy = Object.assign(element("pre"), { ariaHidden: "true" });
    this.element = element("div", "editor highlight", this.copy, input);

    input.addEventListener("input", () => {
      this.copy.replaceChildren(...coloured(input.value));
      onEdit(input.value);
    });
    // Not keydown, which a phone's keyboard does not describe.
    input.addEventListener("beforeinput", (event) => {
      const line = this.lineSoFar;
      if (event.inputType === "insertLineBreak") {
        event.preventDefault();
        this.type(`\n${line.match(/^ */)[0]}${line.trimEnd().endsWith(":") ? INDENT : ""}`);
      }
      if (event.inputType === "deleteContentBackward" && /^( {4})+$/.test(line) && input.selectionStart === input.selectionEnd) {
        input.selectionStart -= INDENT.length;
      }
    });
    input.addEventListener("keydown", (event) => {
      if (event.isComposing) return;
      const isRun = event.key === "Enter" && (event.shiftKey || event.ctrlKey || event.metaKey);
      // Tab indents only at the start of a line, so that it can still lead on through the page.
      const isIndent = event.key === "Tab" && !event.shiftKey && this.isAtIndent;
      if (isRun || isIndent) event.preventDefault();
      if (isRun) onRun();
      if (isIndent) this.indent();
      if (event.key === "Escape") input.blur();
    });
  }

  show(source) {
    this.input.value = source;
    this.copy.replaceChildren(...coloured(source));
  }

  get lineSoFar() {
    return this.input.value.slice(0, this.input.selectionStart).split("\n").at(-1);
  }

  get isAtIndent() {
    const { selectionStart, selectionEnd } = this.input;
    return selectionStart > 0 && selectionStart === selectionEnd && !this.lineSoFar.trim();
  }

  indent() {
    this.input.selectionEnd = this.input.selectionStart;
    this.type(INDENT);
  }

  type(words) {
    this.input.focus();
    document.execCommand("insertText", false, words); // the only way that Undo can take back
  }
}
