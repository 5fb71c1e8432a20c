// Firefox gives each file on a disk its own storage. There every page uses that of one hidden page.

/** Promises a stand-in for localStorage. */
export function openSharedStore(address, onFailure) {
  const frame = Object.assign(document.createElement("iframe"), { src: address, hidden: true });
  const store = Object.create({
    getItem: (key) => store[key] ?? null,
    setItem: (key, value) => frame.contentWindow.postMessage([key, (store[key] = value)], "*"),
    removeItem(key) {
      delete store[key];
      frame.contentWindow.postMessage([key, null], "*");
    },
  });
  return new Promise((resolve) => {
    addEventListener("message", ({ source, data: { key, entries, hasFailed } }) => {
      if (source !== frame.contentWindow) return;
      resolve(store);
      if (hasFailed) return onFailure();
      for (const old of Object.keys(store)) delete store[old];
      Object.assign(store, entries);
      dispatchEvent(new StorageEvent("storage", { key }));
    });
    document.body.append(frame);
  });
}
