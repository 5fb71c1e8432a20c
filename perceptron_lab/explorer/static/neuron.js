// The MP neuron's view: its line beside its truth table.

import { drawPlot, hasLine } from "./plot.js";
import { Stage, legendItems } from "./stage.js";
import { element, fill, number, operand, setText, tableRow } from "./text.js";
import { unpack } from "./wire.js";

export class NeuronView {
  constructor(root, model) {
    this.scene = unpack(model.get("scene"));
    this.stage = new Stage(root, model, this);
    this.chart = this.stage.chart("pl-plot");
    this.table = element("table", "pl-truth");
    this.numbers = element("div", "pl-numbers");
    this.outcome = element("div", "pl-outcome");
    const status = element("div", "pl-status", this.numbers, this.outcome);
    status.setAttribute("role", "status");
    const legend = element("div", "pl-legend", ...legendItems(this.scene, Boolean(this.scene.target)));
    const charts = element("div", "pl-charts", this.chart.canvas, this.table);
    this.stage.arrange([legend], element("div", "", element("div", "pl-panel", charts, status)), [], this.scene.words.neuronKeys);
  }

  actionOf({ key, shiftKey }) {
    const { stage } = this;
    const toggle = (name) => stage.link.move({ [name]: !stage.link.position[name] });
    const actions = {
      ArrowLeft: () => stage.slide(shiftKey ? "w1" : "threshold", -1),
      ArrowRight: () => stage.slide(shiftKey ? "w1" : "threshold", 1),
      ArrowDown: () => stage.slide(shiftKey ? "w2" : "threshold", -1),
      ArrowUp: () => stage.slide(shiftKey ? "w2" : "threshold", 1),
      1: () => toggle("x1"),
      2: () => toggle("x2"),
    };
    return actions[key];
  }

  draw() {
    const { position } = this.stage.link;
    const { words, frames, sliders, inputs, target, plot, colours } = this.scene;
    const [x1, x2, w1, w2, threshold] = ["x1", "x2", "w1", "w2", "threshold"].map((name) => Number(position[name]));
    const frame = ["w1", "w2", "threshold"].reduce(
      (before, name) => before * sliders[name].length + sliders[name].indexOf(position[name]),
      0,
    );
    const current = inputs.findIndex((input) => input[0] === x1 && input[1] === x2);
    const [sums, fires] = [frames.sums.row(frame), frames.fires.row(frame)];
    const classOf = (point) => (target ?? fires)[point];
    drawPlot(this.chart, plot, colours, { frames, frame, highlighted: [current], classOf });

    const headings = ["x1", "x2", words.sum, words.neuronOutput, ...(target ? [words.neuronTarget] : [])];
    const rows = inputs.map((input, row) => {
      const wanted = target ? [`${target[row]} ${frames.wrong.bit(frame, row) ? "✗" : "✓"}`] : [];
      const cells = [...[...input, sums[row], fires[row]].map(number), ...wanted];
      return tableRow("td", cells, row === current ? "pl-current" : "");
    });
    this.table.replaceChildren(tableRow("th", headings), ...rows);

    const sum = `${operand(w1)} × ${x1} + ${operand(w2)} × ${x2} = ${number(sums[current])}`;
    setText(this.numbers, fill(fires[current] ? words.fires : words.silent, { sum, threshold: number(threshold) }));
    const errors = frames.errors.at(frame);
    const verdict = target && (errors ? fill(words.rowsDiffer, { errors }) : words.rowsMatch);
    setText(this.outcome, [verdict, !hasLine(frames, frame) && words.noLine].filter(Boolean).join(words.space));
    this.chart.canvas.ariaLabel = this.numbers.textContent;
  }

  close() {
    this.stage.close();
  }
}
