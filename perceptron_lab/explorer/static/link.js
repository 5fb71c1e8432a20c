// The script's side of the talk with Python, whoever hosts it.
// A host gives a `model` with the methods of a widget's: get, set, save_changes, on, off and send.

// One at a time would leave each answer waiting some 40 ms for TCP's delayed acknowledgement.
const MOST_UNANSWERED = 3;
const PATIENCE_MS = 2000;

export class Link {
  /** `onChange(isAnswered)` is called whenever there is something new to show. */
  constructor(model, signal, onChange) {
    this.model = model;
    this.signal = signal;
    this.onChange = onChange;
    this.isLive = Boolean(model.send); // a saved page has no Python behind it
    this.own = { tool: "move" }; // the part of the position that Python has no use for
    this.waiting = [];
    this.unanswered = 0;
    this.isGone = false;
    this.problem = "";
    this.listen("change:position", () => onChange(false));
    this.listen("change:steps", () => onChange(false));
    this.listen("change:scene", () => onChange(!this.unanswered));
    this.listen("change:controls", () => onChange(!this.unanswered));
    this.listen("msg:custom", (reply) => this.answered(reply));
    this.listen("comm_live_update", () => (this.isGone = true)); // Jupyter's word for a restart
    signal.addEventListener("abort", () => clearTimeout(this.timer));
  }

  listen(event, callback) {
    this.model.on(event, callback);
    this.signal.addEventListener("abort", () => this.model.off(event, callback));
  }

  get(name) {
    return this.model.get(name);
  }

  get position() {
    return { ...this.own, ...this.get("position") };
  }

  /** Move controls that need no Python. It is told, but nothing waits for it. */
  move({ tool = this.own.tool, ...moved }) {
    this.own = { tool };
    this.model.set("position", { ...this.get("position"), ...moved });
    this.model.save_changes();
    this.onChange(false);
  }

  /** Messages go in order. While Python is behind, only the newest with each `id` is kept. */
  send(message) {
    if (message.id && this.waiting.at(-1)?.id === message.id) this.waiting.pop();
    this.waiting.push(message);
    this.sendNext();
  }

  sendNext() {
    if (this.isGone) return this.giveUp("gone");
    if (!this.waiting.length) return;
    if (!this.timer) this.timer = setTimeout(() => this.giveUp("waiting"), PATIENCE_MS);
    if (this.unanswered >= MOST_UNANSWERED) return;
    this.unanswered += 1;
    try {
      this.model.send({ ...this.waiting.shift(), position: this.get("position") });
    } catch {
      this.isGone = true; // the kernel was shut down
      this.giveUp("gone");
    }
  }

  answered({ problem }) {
    this.unanswered = Math.max(0, this.unanswered - 1); // it may answer another view of the model
    this.problem = problem;
    this.isGone = false;
    clearTimeout(this.timer);
    this.timer = this.unanswered ? setTimeout(() => this.giveUp("waiting"), PATIENCE_MS) : 0;
    this.sendNext();
    this.onChange(!this.unanswered);
  }

  /** No control may claim a setting that the picture lacks. A late answer still counts. */
  giveUp(why) {
    clearTimeout(this.timer);
    this.timer = this.unanswered = 0;
    if (this.isGone) this.waiting = [];
    this.problem = this.get("scene").words[why];
    this.onChange(true);
  }
}
