// A page as a host.

import { openView } from "./views.js";

/** Stands in for a widget's model. With `toPython(message)`, which promises the reply, every control works. */
export class PageModel {
  constructor(state, toPython) {
    this.state = state;
    this.listeners = new Map();
    this.save_changes = () => toPython?.({ kind: "slide", position: state.position });
    if (toPython) this.send = async (message) => this.emit("msg:custom", await toPython(message));
  }

  get(name) {
    return this.state[name];
  }

  /** The host calls this with each entry that it observes in Python. */
  set(name, value) {
    this.state[name] = value;
    this.emit(`change:${name}`);
  }

  emit(event, detail) {
    for (const callback of this.listeners.get(event) ?? []) callback(detail);
  }

  on(event, callback) {
    this.listeners.set(event, (this.listeners.get(event) ?? new Set()).add(callback));
  }

  off(event, callback) {
    this.listeners.get(event).delete(callback);
  }
}

/** The reverse of pack() in page.py. */
export async function readState(packed) {
  const compressed = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
  const stream = new Blob([compressed]).stream().pipeThrough(new DecompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const end = bytes.indexOf(0);
  const withArrays = (key, value) =>
    key === "bytes" ? new DataView(bytes.buffer, end + 1 + value.offset, value.length) : value;
  return JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)), withArrays);
}

export async function showPage(root) {
  const model = new PageModel(await readState(root.dataset.state));
  delete root.dataset.state;
  openView(root, model);
}
