// Has PyScript start a worker that runs main.py on our own copy of Pyodide.
import { scriptAddress } from "./download.js";
import { hideIndexedDB } from "./no-storage.js";
import { asBlob, asText } from "./release-file.js";

/** @import { Content } from "./release-file.js" */

// The page has no editor, terminal or game, so those plugins are neither shipped nor loaded.
const PLUGINS = "codemirror deprecations-manager donkey error py-editor py-game py-terminal";

/** @type {Promise<any> | undefined} */
let pyscript;
/**
 * PyWorker gives its worker only once Python runs, and that needs the parts first. So a hook hands
 * out new workers, in the order they were asked for.
 * @type {((worker: Worker) => void)[]}
 */
const awaitingWorker = [];

/**
 * @param {<T>(path: string, read: (content: Content) => Promise<T>) => Promise<T>} file
 * @param {(worker: Worker) => void} created
 */
export async function startPyScriptWorker(file, created) {
  const script = (/** @type {string} */ path) =>
    file(path, async (content) => scriptAddress(await asBlob(content)));
  const [{ PyWorker }, interpreter, main, loader, emscripten] = await Promise.all([
    Promise.all([file("pyscript/core.js", asText), script("pyscript/runtime.js")]).then(
      (scripts) => (pyscript ??= load(...scripts)),
    ),
    file("interpreter.js", asText),
    ...["main.py", "pyodide/pyodide.js", "pyodide/pyodide.asm.js"].map(script),
  ]);
  const constants = `const PYODIDE_SCRIPTS = ${JSON.stringify([loader, emscripten])};\n`;
  awaitingWorker.push(created);
  await PyWorker(main, {
    version: scriptAddress(constants + interpreter),
    config: { sync_main_only: true },
  });
}

/**
 * @param {string} core the entry, which only names what it exports
 * @param {string} runtime the address of the rest
 */
async function load(core, runtime) {
  for (const name of ["py-config", "mpy-config"]) {
    const config = document.querySelector(name) ?? document.createElement(name);
    config.textContent = JSON.stringify({ plugins: PLUGINS.split(" ").map((name) => `!${name}`) });
    document.head.append(config);
  }
  const restoreIndexedDB = hideIndexedDB();
  const entry = scriptAddress(core.replace("./runtime.js", runtime));
  const module = await import(entry).finally(restoreIndexedDB);
  // PyScript hands this hook to its workers through eval, which the content policy forbids.
  module.hooks.worker.onBeforeRunAsync.clear();
  module.hooks.main.onWorker.add((/** @type {unknown} */ _, /** @type {Worker} */ worker) => {
    worker.onerror = () => {}; // PyScript would log what PyWorker's rejection already reports
    awaitingWorker.shift()?.(worker);
  });
  await customElements.whenDefined("py-script"); // its hooks are in place from here on
  return module;
}
