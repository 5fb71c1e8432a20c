// The learner's work, kept in the browser. Each cell has its own entry, so two tabs do not clash.

import { openSharedStore } from "./shared_store.js";
import { WORDS, warn } from "./words.js";

const FORMAT = 1;
const PREFIX = "perceptron-lab:";

let sharedStore;

export async function openStore() {
  if (location.protocol !== "file:" || !navigator.userAgent.includes("Firefox")) return;
  sharedStore = await openSharedStore(document.body.dataset.store, () => warn(WORDS.notStored));
}

/** Run something that uses the store. A browser may refuse it, or have no room. */
function withStore(use, otherwise) {
  try {
    return use(sharedStore ?? localStorage);
  } catch {
    warn(WORDS.notStored);
    return otherwise;
  }
}

/** Null for an entry in another format, which must be left alone. */
function readEntry(key) {
  const entry = withStore((store) => JSON.parse(store.getItem(PREFIX + key)), null) ?? { format: FORMAT };
  if (entry.format === FORMAT) return entry;
  warn(WORDS.otherFormat);
  return null;
}

export function recall(key) {
  return readEntry(key) ?? {};
}

export function keep(key, changes) {
  const entry = readEntry(key);
  if (entry) withStore((store) => store.setItem(PREFIX + key, JSON.stringify({ ...entry, ...changes })));
}

export function forget(key) {
  withStore((store) => store.removeItem(PREFIX + key));
}

export function keysUnder(start) {
  const keys = withStore((store) => Object.keys(store), []).filter((key) => key.startsWith(PREFIX + start));
  return keys.map((key) => key.slice(PREFIX.length)).sort();
}

/** Call back when another tab changes this entry. */
export function whenChanged(key, callback) {
  addEventListener("storage", (event) => event.key === PREFIX + key && callback());
}

/** So that the warning comes before there is anything to lose. */
export function tryStore() {
  keep("trial", {});
  forget("trial");
}
