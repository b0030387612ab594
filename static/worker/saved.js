// The worker of the saved file. PyScript cannot start a worker from disk, so this does its job.
import { receiveParts, reportFailure, startPython } from "./python.js";

/**
 * Named, or a stack trace would quote all of it.
 * @param {ArrayBuffer} source
 * @param {string} name
 */
function load(source, name) {
  // Built from a string, because in WebKit a data: worker cannot read a Blob.
  const text = `${new TextDecoder().decode(source)}\n//# sourceURL=${name}`;
  // Only what an address would misread or drop: escaping everything makes the start slower.
  const escaped = text.replace(/[%#?\t\n\r]/g, encodeURIComponent);
  return import(`data:text/javascript;charset=utf-8,${escaped}`);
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
