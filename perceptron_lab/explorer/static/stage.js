// What every view has around its charts: controls, keys, full screen, and knowing when to redraw.

import { Chart } from "./chart.js";
import { Controls } from "./controls.js";
import { Link } from "./link.js";
import { button, element, setText } from "./text.js";

function isNotebooksKey({ key, shiftKey, ctrlKey, metaKey, altKey }) {
  return ["Tab", "Escape"].includes(key) || (key === "Enter" && shiftKey) || ctrlKey || metaKey || altKey;
}

export class Stage {
  /** The `view` has draw(), called once for each burst of changes, actionOf(key event) and press(button). */
  constructor(root, model, view) {
    this.root = root; // it holds the controls too
    this.charts = [];
    this.closing = new AbortController();

    let [isDue, isAnswered] = [false, true];
    this.redraw = () => {
      if (isDue) return;
      isDue = true;
      // Sooner than an animation frame, so the picture is ready for the very next one.
      queueMicrotask(() => {
        isDue = false;
        if (this.closing.signal.aborted) return;
        this.controls.show(isAnswered);
        isAnswered = false;
        setText(this.problem, this.link.problem);
        view.draw();
      });
    };
    this.link = new Link(model, this.closing.signal, (answered) => {
      isAnswered ||= answered;
      this.redraw();
    });
    this.controls = new Controls(this.link, (name) => view.press(name));
    this.problem = element("div", "pl-problem");
    this.problem.setAttribute("role", "alert");
    this.element = element("div", "pl-stage");
    root.append(...this.controls.rows, this.element);
    this.followKeys(view);
    this.followTheme();
  }

  /** Put the `pictures` under a bar of buttons, with any words `below` them and the list of `keys`. */
  arrange(bar, pictures, below, keys) {
    const fullScreen = button("pl-full-screen", this.link.get("scene").words.fullScreen, () => this.toggleFullScreen());
    this.pictures = Object.assign(pictures, { tabIndex: 0, ariaLabel: keys });
    pictures.classList.add("pl-panels");
    pictures.setAttribute("role", "group");
    this.element.append(element("div", "pl-bar", ...bar, fullScreen, this.problem), pictures, ...below);
    this.element.append(element("div", "pl-keys", keys));
    this.redraw();
  }

  followKeys(view) {
    const { root } = this;
    root.tabIndex = -1; // a click anywhere in it brings the keys here
    root.addEventListener("click", (event) => {
      // Or Space would press the same button again.
      if (event.detail && event.target.closest("button")) this.pictures.focus({ preventScroll: true });
    });
    // Jupyter Notebook 7 takes a key on its way down to us, unless its target has this mark by then.
    const claim = (event) => {
      if (!event.composedPath().includes(root)) return;
      event.target.toggleAttribute("data-lm-suppress-shortcuts", !isNotebooksKey(event));
    };
    window.addEventListener("keydown", claim, { capture: true, signal: this.closing.signal });
    root.addEventListener("keydown", (event) => {
      const { key, target } = event;
      if (isNotebooksKey(event)) return;
      event.stopPropagation(); // JupyterLab has a command on almost every letter
      const isOwn =
        target.matches("select, .pl-readout") ||
        (key.startsWith("Arrow") && !event.shiftKey && target.matches("[type=range]")) ||
        (key === " " && target.matches("button, [type=checkbox]"));
      const action = key.toLowerCase() === "f" ? () => this.toggleFullScreen() : view.actionOf(event);
      if (isOwn || !action) return;
      event.preventDefault();
      action();
    });
  }

  /** Move a slider by some notches. */
  slide(name, by) {
    const slider = this.link.get("controls")[0].find((control) => (control.moves ?? control.name) === name);
    if (!slider) return; // a path of weights has no rate
    const [least, most, notch] = slider.range;
    this.link.move({ [name]: Math.max(least, Math.min(most, this.link.position[name] + by * notch)) });
  }

  followTheme() {
    const { signal } = this.closing;
    const restyle = () => {
      for (const chart of this.charts) chart.restyle();
      this.redraw();
    };
    const observer = new MutationObserver(restyle);
    observer.observe(document.body, { attributeFilter: ["data-jp-theme-name", "data-jp-theme-light"] });
    signal.addEventListener("abort", () => observer.disconnect());
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", restyle, { signal });
    document.fonts.addEventListener("loadingdone", restyle, { signal });
    window.addEventListener("resize", this.redraw, { signal }); // zooming changes the pixel density
  }

  chart(className) {
    const chart = new Chart(className, this.redraw, this.closing.signal);
    this.charts.push(chart);
    return chart;
  }

  toggleFullScreen() {
    if (document.fullscreenElement) document.exitFullscreen();
    else this.root.requestFullscreen();
  }

  close() {
    this.closing.abort();
  }
}

export function legendItems({ classes, colours, words, testRows }, hasRings) {
  const item = (mark, colour, name) => {
    const swatch = element("span", "pl-mark", mark);
    swatch.style.color = colour;
    return element("span", "", swatch, element("span", "pl-name", name));
  };
  const items = classes.map((name, k) => item("●▲■◆"[k], colours.classes[k], name));
  if (classes.length === 2) items.reverse();
  if (testRows) items.push(item("━", colours.path, words.trainingCurve), item("┅", colours.test, words.testLegend));
  return hasRings ? [...items, item("○", colours.ring, words.misclassified)] : items;
}
