// Makes the controls that Python describes (see controls.py), and keeps them showing the state.

import { button, element, number } from "./text.js";

/** Each maker takes a description and `change(value)`. It returns an element, and how to show a value in it. */
const MAKERS = {
  slider({ label, range: [min, max, step], written }, change, type) {
    const input = Object.assign(element("input"), { type: "range", min, max, step, ariaLabel: label });
    input.setAttribute("role", "slider");
    input.addEventListener("input", () => change(input.valueAsNumber));
    const readout = element(written && type ? "input" : "output", "pl-readout");
    readout.ariaLabel = label;
    readout.addEventListener("change", () => {
      const place = written.indexOf(readout.value);
      if (place >= 0) change(place); // which needs no Python
      else type(readout.value);
    });
    const show = (value, described) => {
      written = described.written;
      input.value = value;
      readout.value = input.ariaValueText = written?.[value] ?? number(value);
      const widest = Math.max(4, ...(written ?? []).map((words) => words.length));
      readout.style.width = `${Math.min(widest, 24) + 1}ch`;
    };
    const [less, more] = [-1, 1].map((by) => {
      const notch = button("pl-notch", by < 0 ? "−" : "+", () => {
        input.stepUp(by);
        change(input.valueAsNumber);
      });
      notch.ariaLabel = `${label} ${notch.textContent}`;
      return notch;
    });
    return [element("div", "pl-slider", element("span", "pl-label", label), less, element("span", "pl-track", input), more, readout), show];
  },

  checkbox({ label }, change) {
    const input = Object.assign(element("input"), { type: "checkbox" });
    input.addEventListener("change", () => change(input.checked));
    return [element("label", "", input, label), (value) => (input.checked = value)];
  },

  menu({ label }, change) {
    const select = element("select");
    let listed;
    select.addEventListener("change", () => change(JSON.parse(select.value)));
    const show = (value, { options }) => {
      if (listed !== JSON.stringify(options)) {
        select.replaceChildren(...options.map(([words, option]) => new Option(words, JSON.stringify(option))));
      }
      listed = JSON.stringify(options);
      select.value = JSON.stringify(value);
    };
    return [element("label", "", label, select), show];
  },

  choice({ options }, change) {
    const buttons = options.map(([words, option]) => button("", words, () => change(option)));
    const show = (value) => buttons.forEach((made, k) => (made.ariaPressed = String(options[k][1] === value)));
    return [element("div", "", ...buttons), show];
  },

  button({ label }, change) {
    return [button("", label, change), () => {}];
  },
};

export class Controls {
  /** `press(name)` is called for a button. */
  constructor(link, press = (name) => {}) {
    this.link = link;
    this.shows = [];
    this.rows = link.get("controls").map((row) => element("div", "pl-row", ...row.map((one) => this.make(one, press))));
  }

  make(described, press) {
    const { link } = this;
    const { kind, name, moves = name } = described;
    const isSwitch = "value" in described;
    let id = Math.random(); // one sweep of a slider is one change to undo
    const set = (value) => link.send({ kind: "set", name, value, id });
    const change = kind === "button" ? () => press(name) : isSwitch ? set : (value) => link.move({ [moves]: value });
    const [made, show] = MAKERS[kind](described, change, link.isLive && set);
    made.classList.add(`pl-${name}`);
    made.addEventListener("change", () => (id = Math.random()));
    let shown;
    this.shows.push((all, isAnswered) => {
      const now = all.find((control) => control.name === name);
      made.style.display = now ? "" : "none"; // new data may have too few features for a menu
      if (!now) return;
      const value = isSwitch ? now.value : link.position[moves];
      // A switch that is ahead of Python is left alone, and so is a rate that is being typed.
      if (isAnswered || (!isSwitch && shown !== `${value} ${now.written?.[value]}`)) show(value, now);
      shown = `${value} ${now.written?.[value]}`;
    });
    return made;
  }

  /** `isAnswered` puts every control back to what Python last said. */
  show(isAnswered) {
    const described = this.link.get("controls").flat();
    for (const show of this.shows) show(described, isAnswered);
  }
}
