// The explorer: picks the recorded frame that the sliders point to, and has it drawn.

import { NUDGES, gestureOfKey, watchBowl, watchPlot } from "./gestures.js";
import { PanelView } from "./panel.js";
import { Probe } from "./probe.js";
import { Stage, legendItems } from "./stage.js";
import { arithmetic, currentStep, recordedSteps, rowsOfStep, takeStep } from "./stepping.js";
import { button, element, fill, setText } from "./text.js";
import { unpack } from "./wire.js";

const IDLE_MS = 120; // after this pause, Python is asked for whatever it has not sent yet

export class ExplorerView {
  constructor(root, model) {
    this.stage = new Stage(root, model, this);
    this.link = this.stage.link;
    this.selected = -1;
    this.furthest = 0; // the curve beyond this epoch would give away what is to be predicted
    this.awaitedSteps = [];
    this.playing = 0;
    this.isDragging = false;
    this.panels = this.scene.panels.map((panel) => new PanelView(this.stage, panel));
    this.probe = new Probe(this.stage.redraw);
    this.build();
    if (this.link.isLive) this.listen();
  }

  get scene() {
    return unpack(this.link.get("scene"));
  }

  build() {
    const { words, parts } = this.scene;
    const buttons = [];
    if (parts.steps || !this.link.isLive) {
      const [back, on] = parts.steps ? [words.previous, words.next] : [words.previousEpoch, words.nextEpoch];
      buttons.push(button("pl-previous", back, () => this.step(-1)));
      buttons.push(button("pl-next", on, () => this.step(1)));
    }
    if (parts.steps) buttons.push(button("pl-next-change", words.nextChange, () => this.step(1, true)));
    this.legend = element("div", "pl-legend");
    this.arithmetic = element("div", "pl-arithmetic");
    this.arithmetic.hidden = !parts.steps;
    this.note = element("div", "pl-caption");
    this.play = button("pl-play", words.play, () => this.togglePlay());
    this.stage.controls.rows[0].append(element("div", "", this.play, button("pl-stop", words.stop, () => this.stop())));

    const probed = this.panels.filter((_, place) => this.scene.panels[place].plot.probabilities);
    for (const panel of probed) this.probe.watch(panel.plot);
    const keys = [words.keys, probed.length && words.probeKeys, parts.edit && words.editKeys, parts.drag_line && words.lineKeys];
    const panels = element("div", this.panels.length > 1 ? "pl-compare" : "", ...this.panels.map((panel) => panel.element));
    this.stage.arrange([...buttons, this.legend], panels, [this.arithmetic, this.note], keys.filter(Boolean).join(words.space));
  }

  listen() {
    const { parts } = this.scene;
    const report = (gesture) => this.report(gesture);
    const onHold = (isHeld) => {
      this.isDragging = isHeld;
      this.stage.redraw();
    };
    this.link.listen("change:steps", () => {
      for (const [by, untilChange] of this.awaitedSteps.splice(0)) this.step(by, untilChange);
    });
    this.panels.forEach((panel, place) => {
      if (parts.edit || parts.drag_line) watchPlot(panel.plot, report, () => this.touchable(place), onHold);
      if (panel.bowl && this.scene.canChooseStart) watchBowl(panel.bowl, report, place);
    });
  }

  press(name) {
    this.report({ kind: name });
  }

  report(gesture) {
    if (["remove", "undo", "reset"].includes(gesture.kind)) this.selected = -1;
    this.link.send(gesture);
    // Python goes back to the start for these, but Play's last move may reach it later.
    if (this.playing && ["line", "swap_sides"].includes(gesture.kind)) this.stop();
    if (["undo", "reset"].includes(gesture.kind)) this.pause();
  }

  togglePlay() {
    if (this.playing) return this.pause();
    if (this.link.position.epoch === this.scene.epochs) this.stop();
    this.play.textContent = this.scene.words.pause;
    this.playing = setInterval(() => {
      this.stage.slide("epoch", 1);
      if (this.link.position.epoch === this.scene.epochs) this.pause();
    }, this.scene.frameTime);
  }

  pause() {
    clearInterval(this.playing);
    this.playing = 0;
    setText(this.play, this.scene.words.play);
  }

  stop() {
    this.pause();
    this.link.move({ epoch: 0, step: 0 });
  }

  /** The frame that a panel shows now. Until a rate is trained, the last one drawn stands in. */
  shown(panel) {
    const wanted = panel.runs[this.link.position.rate];
    const run = wanted ?? panel.runs[this.rateDrawn] ?? panel.runs.find(Boolean);
    const epoch = Math.min(this.link.position.epoch, run.last);
    const { furthest, selected, probe } = this;
    const shown = { run, epoch, isAwaited: !wanted, furthest, selected, probe: probe.at };
    const step = currentStep(this.link);
    if (!step) return { ...shown, frames: panel.frames, frame: run.first + epoch };

    const steps = recordedSteps(this.link);
    const points = rowsOfStep(steps, step).map((row) => steps.point.at(row));
    const when = fill(this.scene.words.update, {
      epoch: Math.ceil(step / steps.perEpoch),
      update: ((step - 1) % steps.perEpoch) + 1,
      updates: steps.perEpoch,
    });
    const frame = { frames: steps.frames, frame: step, ghost: step - 1 };
    return { ...shown, ...frame, when, highlighted: points.filter((point) => point >= 0) };
  }

  touchable(place) {
    const { parts, panels } = this.scene;
    return { ...this.shown(panels[place]), parts, plot: panels[place].plot, tool: this.link.position.tool };
  }

  draw() {
    const { scene, link } = this;
    const { rate, epoch, step } = link.position;
    if (step && recordedSteps(link) && !currentStep(link)) link.move({ step: 0 });
    this.furthest = Math.max(this.furthest, epoch);
    scene.panels.forEach((panel, place) => this.panels[place].draw(scene, panel, this.shown(panel), link.isLive));
    if (scene.parts.steps) this.arithmetic.replaceChildren(...this.explanation());
    if (this.described !== scene) this.describe(scene);

    const isTrained = scene.panels.every((panel) => panel.runs[rate]);
    if (isTrained) this.rateDrawn = rate;
    const isWhole = isTrained && scene.isSettled && (!scene.parts.steps || recordedSteps(link));
    if (isWhole) this.asked = null;
    clearTimeout(this.idleTimer);
    // Once only for each scene and rate, because the answer may be a problem.
    const hasAsked = this.asked?.scene === scene && this.asked.rate === rate;
    if (isWhole || hasAsked || !link.isLive || this.isDragging || link.unanswered) return;
    const ask = () => {
      this.asked = { scene, rate };
      link.send({ kind: "train" });
    };
    this.idleTimer = setTimeout(ask, scene.isSettled && !isTrained ? 0 : IDLE_MS);
  }

  /** The parts that the sliders do not change. */
  describe(scene) {
    const { words, limit } = scene;
    this.described = scene;
    const shading = scene.panels.some((panel) => panel.plot.isSquare && panel.plot.probabilities) ? [element("span", "", words.shading)] : [];
    this.legend.replaceChildren(...legendItems(scene, true), ...shading);
    setText(this.note, [scene.note, scene.parts.drag_line && words.dragLine].filter(Boolean).join(words.space));
    const { root } = this.stage;
    root.classList.toggle("pl-has-limit", Boolean(limit));
    if (limit) {
      root.style.setProperty("--pl-limit", limit.at);
      root.style.setProperty("--pl-limit-text", JSON.stringify(limit.text));
    }
  }

  explanation() {
    const { words, panels } = this.scene;
    const [steps, step] = [recordedSteps(this.link), currentStep(this.link)];
    const { run, epoch } = this.shown(panels[0]);
    if (step) return arithmetic(words, steps, step, run.eta);
    if (epoch === run.last) return [words.stepsEnded];
    const isRecorded = steps ? epoch * steps.perEpoch < steps.count : this.link.isLive;
    return [isRecorded ? words.stepPrompt : words.wholeEpochs];
  }

  step(by, untilChange = false) {
    if (this.link.isLive && this.scene.parts.steps && !recordedSteps(this.link)) {
      this.awaitedSteps.push([by, untilChange]);
      return;
    }
    const runs = this.scene.panels.map((panel) => this.shown(panel).run);
    this.pause();
    takeStep(this.link, Math.max(...runs.map((run) => run.last)), by, untilChange);
  }

  actionOf(event) {
    const gesture = gestureOfKey(event, this.touchable(0), this.selected);
    if (gesture) return () => this.report(gesture);
    const probed = this.scene.panels.find((panel) => panel.plot.probabilities);
    if (probed && event.shiftKey && NUDGES[event.key]) return () => this.probe.nudge(probed.plot, NUDGES[event.key]);
    const actions = {
      arrowleft: () => this.stage.slide("epoch", -1),
      arrowright: () => this.stage.slide("epoch", 1),
      arrowdown: () => this.stage.slide("rate", -1),
      arrowup: () => this.stage.slide("rate", 1),
      " ": () => this.togglePlay(),
      ",": () => this.step(-1),
      ".": () => this.step(1),
      n: this.scene.parts.edit && (() => this.selectNext()),
    };
    return actions[event.key.toLowerCase()];
  }

  selectNext() {
    this.selected = (this.selected + 1) % this.scene.panels[0].plot.points.length;
    this.stage.redraw();
  }

  close() {
    clearTimeout(this.idleTimer);
    this.pause();
    this.stage.close();
  }
}
