// The worker of the saved file. PyScript cannot start a worker from disk, so this does its job.
import { receiveParts, reportFailure, startPython } from "./python.js";

/**
 * Named, or a stack trace would quote all of it.
 * @param {ArrayBuffer} source
 * @param {string} name
 */
function load(source, name) {
  const blob = new Blob([source, `\n//# sourceURL=${name}`], { type: "text/javascript" });
  return import(new FileReaderSync().readAsDataURL(blob));
}

async function start() {
  const parts = await receiveParts();
  const { loader, emscripten, main } = /** @type {NonNullable<typeof parts.scripts>} */ (
    parts.scripts
  );
  const [{ loadPyodide }, { default: createModule }] = await Promise.all([
    load(loader, "pyodide.mjs"),
    load(emscripten, "pyodide.asm.mjs"),
  ]);
  const pyodide = await startPython({ loadPyodide, createModule }, parts);
  pyodide.runPython(new TextDecoder().decode(main));
}

start().catch(reportFailure);
