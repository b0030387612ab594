// The module that PyScript loads in its worker in place of pyodide.mjs.
import { hideIndexedDB } from "../engine/no-storage.js";
import { receiveParts, reportFailure, startPython } from "./python.js";

const restoreIndexedDB = hideIndexedDB();

export async function loadPyodide() {
  restoreIndexedDB();
  try {
    // The scripts are parsed while the page gets the other parts.
    const [parts, { loadPyodide }, { default: createModule }] = await Promise.all([
      receiveParts(),
      ...PYODIDE_SCRIPTS.map((address) => import(address)),
    ]);
    return withoutPyScriptPackage(await startPython({ loadPyodide, createModule }, parts));
  } catch (error) {
    reportFailure(error);
    throw error;
  }
}

/**
 * Before main.py, PyScript writes out and compiles its `pyscript` package of helpers for the DOM.
 * main.py uses none of them, and they would take a fifth of a later visit's start.
 * @param {import("pyodide").PyodideAPI} pyodide
 */
function withoutPyScriptPackage(pyodide) {
  const { runPython } = pyodide;
  pyodide.runPython = (code, options) => {
    if (code.includes("import pyscript as _pyscript")) return;
    try {
      return runPython(code, options);
    } catch (error) {
      reportFailure(error); // PyScript would only log it, and the page would wait for ever
    }
  };
  return pyodide;
}
