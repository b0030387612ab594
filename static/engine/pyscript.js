// Has PyScript start a worker that runs main.py on our own copy of Pyodide.

// The page has no editor, terminal or game, so those plugins are neither shipped nor loaded.
const PLUGINS = "codemirror deprecations-manager donkey error py-editor py-game py-terminal";
const SCRIPTS = [
  "pyscript/core.js",
  "pyscript/runtime.js",
  "pyscript/error.js",
  "main.py",
  "interpreter.js",
  "pyodide/pyodide.mjs",
  "pyodide/pyodide.asm.mjs",
];

/** @type {any} */
let pyscript;

/**
 * @param {URL} release
 * @param {(path: string) => Promise<Response>} download
 * @param {(worker: Worker) => void} created
 */
export async function startPyScriptWorker(release, download, created) {
  // Left to PyScript these would load one after another, and a failure would hang it or be
  // remembered by the browser until a reload. So they go into the HTTP cache first.
  await Promise.all(SCRIPTS.map(async (path) => (await download(path)).arrayBuffer()));
  pyscript ??= await load(release);

  const { PyWorker, hooks } = pyscript;
  /** @param {unknown} _ @param {Worker} worker */
  function adopt(_, worker) {
    hooks.main.onWorker.delete(adopt);
    worker.onerror = () => {}; // PyScript would log what the rejection below already reports
    created(worker);
  }
  hooks.main.onWorker.add(adopt);
  await PyWorker(new URL("main.py", release).href, {
    version: new URL("interpreter.js", release).href,
    config: { sync_main_only: true },
  });
}

/** @param {URL} release */
async function load(release) {
  for (const name of ["py-config", "mpy-config"]) {
    const config = document.querySelector(name) ?? document.createElement(name);
    config.textContent = JSON.stringify({ plugins: PLUGINS.split(" ").map((name) => `!${name}`) });
    document.head.append(config);
  }
  const module = await import(new URL("pyscript/core.js", release).href);
  // PyScript hands this hook to its workers through eval, which the content policy forbids.
  module.hooks.worker.onBeforeRunAsync.clear();
  await customElements.whenDefined("py-script"); // its hooks are in place from here on
  return module;
}
