// The page's side of the talk with the worker: one request at a time, in order.

import { readState } from "../../../explorer/static/page.js";

const PAGE_LOADED = new Promise((resolve) => addEventListener("load", resolve));

/** Each of Python's files is a script that leaves its name and packed content on its own element. */
function loadFile(src) {
  return new Promise((resolve, reject) => {
    const script = Object.assign(document.createElement("script"), { src, fetchPriority: "low" });
    script.addEventListener("load", () => resolve(script["file"]));
    script.addEventListener("error", () => reject(new Error(src.split("/").at(-1))));
    document.head.append(script);
  });
}

export class Python {
  /** The `page` has `opened`, complete(request), hear(event), spareRequest(), report(state) and fail(problem, wasReady). */
  constructor(scripts, settings, page) {
    this.scripts = scripts;
    this.settings = JSON.stringify(settings);
    this.page = page;
    this.files = null;
    this.queue = [];
    this.current = null;
    this.isReady = false;
    this.start();
  }

  async start() {
    const life = (this.life = new AbortController());
    this.page.report("loading");
    try {
      await Promise.allSettled([PAGE_LOADED, this.page.opened]); // so that text, fonts and explorers come first
      this.files ??= await Promise.all(this.scripts.map(loadFile));
      const [, packed] = this.files.find(([name]) => name === "worker.js");
      const stream = (await fetch(`data:;base64,${packed}`)).body.pipeThrough(new DecompressionStream("gzip"));
      const source = await new Response(stream).text();
      if (life.signal.aborted) return;
      // A page opened from disk may start a worker from no other kind of address.
      const worker = new Worker(`data:text/javascript,${encodeURIComponent(source)}`, { type: "module" });
      life.signal.addEventListener("abort", () => worker.terminate());
      let heard = Promise.resolve();
      worker.onmessage = ({ data }) => (heard = heard.then(() => this.hear(data, life.signal)).catch(reportError));
      worker.onerror = (event) => this.fail(event.message);
      worker.postMessage({ files: this.files, settings: this.settings });
      this.worker = worker;
    } catch (error) {
      if (!life.signal.aborted) this.fail(error.message);
    }
  }

  /** Promises Python's reply, or null if it was stopped first. */
  ask(request) {
    if (this.life.signal.aborted) this.start();
    return new Promise((resolve) => {
      this.queue.push({ request, resolve });
      this.sendNext();
    });
  }

  sendNext() {
    if (!this.isReady || this.current) return;
    this.current = this.queue.shift() ?? { request: this.page.spareRequest(), resolve() {} };
    if (this.current.request) return this.worker.postMessage(JSON.stringify(this.page.complete(this.current.request)));
    this.current = null;
    this.page.report("ready");
  }

  async hear({ isReady, failure, packed }, signal) {
    const event = packed && (await readState(packed));
    if (signal.aborted) return;
    if (failure !== undefined) return this.fail(failure);
    if (event) await this.page.hear(event, this.current.request);
    if (signal.aborted) return;
    if (event?.reply) {
      this.current.resolve(event.reply);
      this.current = null;
    }
    this.isReady ||= isReady;
    this.sendNext();
  }

  fail(problem) {
    const wasReady = this.isReady;
    this.end();
    this.page.fail(problem, wasReady);
  }

  end() {
    this.life.abort();
    for (const waiting of [this.current, ...this.queue.splice(0)]) waiting?.resolve(null);
    this.current = null;
    this.isReady = false;
  }
}
