// Has PyScript start a worker that runs main.py on our own copy of Pyodide.
import { hideIndexedDB } from "./no-storage.js";

// The page has no editor, terminal or game, so those plugins are neither shipped nor loaded.
const PLUGINS = "codemirror deprecations-manager donkey error py-editor py-game py-terminal";
const PAGE_SCRIPTS = ["pyscript/core.js", "pyscript/runtime.js", "pyscript/error.js", "main.py"];
const WORKER_SCRIPTS = ["interpreter.js", "pyodide/pyodide.mjs", "pyodide/pyodide.asm.mjs"];

/** @type {Promise<any> | undefined} */
let pyscript;
/**
 * PyWorker gives its worker only once Python runs, and that needs the parts first. So a hook hands
 * out new workers, in the order they were asked for.
 * @type {((worker: Worker) => void)[]}
 */
const awaitingWorker = [];

/**
 * @param {URL} release
 * @param {(path: string) => Promise<Response>} download
 * @param {(worker: Worker) => void} created
 */
export async function startPyScriptWorker(release, download, created) {
  // Left to PyScript these would load one after another, and a failure would hang it or be
  // remembered by the browser until a reload. So they go into the HTTP cache first.
  // A service worker has them all at hand already.
  if (!hasServiceWorker()) {
    const prefetch = async (/** @type {string} */ path) => (await download(path)).arrayBuffer();
    const prefetched = Promise.all(PAGE_SCRIPTS.map(prefetch));
    Promise.allSettled(WORKER_SCRIPTS.map(prefetch)); // a new worker tries these afresh
    await prefetched;
  }
  const { PyWorker } = await (pyscript ??= load(release));
  awaitingWorker.push(created);
  await PyWorker(new URL("main.py", release).href, {
    version: new URL("interpreter.js", release).href,
    config: { sync_main_only: true },
  });
}

function hasServiceWorker() {
  try {
    return Boolean(navigator.serviceWorker.controller);
  } catch {
    return false; // plain http, or blocked storage
  }
}

/** @param {URL} release */
async function load(release) {
  for (const name of ["py-config", "mpy-config"]) {
    const config = document.querySelector(name) ?? document.createElement(name);
    config.textContent = JSON.stringify({ plugins: PLUGINS.split(" ").map((name) => `!${name}`) });
    document.head.append(config);
  }
  const restoreIndexedDB = hideIndexedDB();
  const module = await import(new URL("pyscript/core.js", release).href).finally(restoreIndexedDB);
  // PyScript hands this hook to its workers through eval, which the content policy forbids.
  module.hooks.worker.onBeforeRunAsync.clear();
  module.hooks.main.onWorker.add((/** @type {unknown} */ _, /** @type {Worker} */ worker) => {
    worker.onerror = () => {}; // PyScript would log what PyWorker's rejection already reports
    awaitingWorker.shift()?.(worker);
  });
  await customElements.whenDefined("py-script"); // its hooks are in place from here on
  return module;
}
