// Deno's main module: load Python, give up the one permission, then answer a line with a line.
export {};

const { Deno } = /** @type {any} */ (globalThis);
const [pyodideUrl, folder, wheel, inside] = Deno.args;

const { loadPyodide } = await import(pyodideUrl);
const python = await loadPyodide({ indexURL: folder, jsglobals: {}, stdin: () => null });
const unheard = { write: (bytes) => bytes.length };
python.setStdout(unheard);
python.setStderr(unheard);
const extractDir = python.runPython("import site; site.getsitepackages()[0]");
python.unpackArchive(Deno.readFileSync(wheel), "wheel", { extractDir });
python.runPython(Deno.readTextFileSync(inside));
const answer = python.globals.get("answer");
Deno.permissions.revokeSync({ name: "read" });
console.log("ready");

let unread = "";
for await (const piece of Deno.stdin.readable.pipeThrough(new TextDecoderStream())) {
  const lines = (unread + piece).split("\n");
  unread = lines.pop();
  for (const line of lines) console.log(answer(line));
}
