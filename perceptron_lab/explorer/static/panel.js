// One model's charts and its lines of status.

import { drawBowl, drawCurve } from "./curve.js";
import { drawPlot } from "./plot.js";
import { reading } from "./probe.js";
import { element, fill, number, setText, vector } from "./text.js";

/** There is no precision when nothing is predicted positive. */
const share = (value) => (Number.isNaN(value) ? "–" : value.toFixed(2));

export class PanelView {
  constructor(stage, panel) {
    this.plot = stage.chart("pl-plot");
    this.bowl = panel.bowl ? stage.chart("pl-bowl") : null;
    this.curve = stage.chart("pl-curve");
    this.title = element("div", "pl-title");
    this.numbers = element("div", "pl-numbers");
    this.outcome = element("div", "pl-outcome");
    this.caption = element("div", "pl-caption");
    this.probability = element("div", "pl-probability");
    const status = element("div", "pl-status", this.numbers, this.probability, this.outcome);
    status.setAttribute("role", "status");
    const canvases = [this.plot, this.bowl, this.curve].filter(Boolean).map((chart) => chart.canvas);
    const charts = element("div", "pl-charts", ...canvases);
    this.element = element("div", "pl-panel", this.title, charts, status, this.caption);
  }

  draw(scene, panel, shown, isLive) {
    const { words } = scene;
    const { run, epoch, frames, frame } = shown;
    const probed = shown.probe && panel.plot.probabilities && reading(panel.plot, frames.ramp.pairs(frame), shown.probe);
    drawPlot(this.plot, panel.plot, scene.colours, { ...shown, probed: probed?.place });
    drawCurve(this.curve, scene, panel, shown);
    if (this.bowl) drawBowl(this.bowl, scene, panel, shown);

    const facts = [
      shown.when ?? (epoch ? fill(words.epoch, { epoch }) : words.start),
      run.eta && `η = ${run.eta}`,
      frames.weights && `w = ${vector(frames.weights.row(frame))}`,
      frames.trained && fill(words.trained, { w: vector(frames.trained.row(frame)) }),
      fill(words.errors, { errors: frames.errors.at(frame), rows: scene.rows }),
      frames.updates && fill(words.updates, { count: frames.updates.at(frame) }),
      frames.mistakes && fill(words.mistakes, { misses: frames.mistakes.at(frame), falseAlarms: frames.mistakes.at(frame, 1) }),
      frames.shares && fill(words.shares, { precision: share(frames.shares.at(frame)), recall: share(frames.shares.at(frame, 1)) }),
      panel.showsLoss && fill(words.loss, { loss: number(frames.loss.at(frame)) }),
      frames.testErrors && fill(words.testErrors, { errors: frames.testErrors.at(frame), rows: scene.testRows }),
    ];
    const hasEnded = epoch === run.last || run.hasDiverged;
    const awaited = shown.isAwaited && (isLive ? words.training : words.notSaved);
    const outcome = [awaited, hasEnded && run.outcome, run.remark, scene.boundaryNotes[frames.visibility?.at(frame)]];
    setText(this.title, panel.title);
    const spans = facts.filter(Boolean).map((fact) => element("span", "", fact));
    this.numbers.replaceChildren(...spans.flatMap((span) => [" · ", span]).slice(1));
    setText(this.outcome, outcome.filter(Boolean).join(words.space));
    this.outcome.classList.toggle("pl-diverged", run.hasDiverged);
    setText(this.caption, panel.bowl ? `${panel.bowl.caption} ${isLive && scene.canChooseStart ? words.clickBowl : ""}` : "");

    const { x, y } = panel.plot.axes;
    if (probed) {
      const place = probed.features.map((value, axis) => `${[x, y][axis].label} = ${Number(value.toPrecision(12))}`).join(", ");
      setText(this.probability, fill(words.probability, { place, p: probed.p.toFixed(2) }));
    } else if (panel.plot.probabilities) setText(this.probability, words.probePrompt);
    const picture = `${fill(words.plotOf, { x: x.label, y: y.label })} ${this.numbers.textContent}`;
    this.plot.canvas.ariaLabel = picture;
    this.curve.canvas.ariaLabel = `${fill(words.plotOf, { x: panel.curve.x.label, y: panel.curve.label })} ${run.outcome}`;
    if (this.bowl) this.bowl.canvas.ariaLabel = panel.bowl.caption;
  }
}
