// Python, on a thread of its own so that it can be stopped. It is handed its files, and fetches nothing.

const HOME = "file:///python/"; // no such place: Pyodide asks for its files there, and gets them from memory

async function gunzip(base64) {
  const { body } = await fetch(`data:;base64,${base64}`);
  return new Response(body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

function report(error) {
  postMessage({ failure: String(error.message ?? error).trim().split("\n").at(-1) });
}

// In a browser that is too old for it, Pyodide would wait for ever and say nothing.
const { instantiateStreaming } = WebAssembly;
WebAssembly.instantiateStreaming = (response, imports) => {
  const made = instantiateStreaming(response, imports);
  made.catch(report);
  return made;
};

async function boot({ files, settings }) {
  const contents = new Map(files.map(([name, packed]) => [name, gunzip(packed)]));
  const load = async (name) => {
    const source = new TextDecoder().decode(await contents.get(name));
    return import(`data:text/javascript,${encodeURIComponent(source)}`);
  };
  self.fetch = async (address) => {
    const name = String(address).replace(HOME, "");
    if (!contents.has(name)) throw new TypeError(`${address}`);
    return new Response(await contents.get(name), { headers: { "Content-Type": "application/wasm" } });
  };
  const [{ loadPyodide }, emscripten] = await Promise.all([load("pyodide.mjs"), load("pyodide.asm.mjs")]);
  const pyodide = await loadPyodide({ indexURL: HOME, createPyodideModule: emscripten.default });
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  for (const name of ["numpy.zip", "course.zip"]) pyodide.unpackArchive(await contents.get(name), "zip", { extractDir });
  const { serve } = pyodide.pyimport("perceptron_lab.course.in_browser.session");
  // WebKit can end a worker only while it is in JavaScript. With this, a Python loop keeps passing through some.
  pyodide.setInterruptBuffer(new Uint8Array(1));
  return serve(settings, (packed) => postMessage({ packed }));
}

let handle;
addEventListener("message", async ({ data }) => {
  try {
    if (handle) return handle(data);
    handle = await boot(data);
    postMessage({ isReady: true });
  } catch (error) {
    report(error);
  }
});
