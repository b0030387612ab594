// The module that PyScript loads in its worker in place of pyodide.mjs.
import { hideIndexedDB } from "./no-storage.js";
import { receiveParts, reportFailure, startPython } from "./python.js";

hideIndexedDB();

/** @param {string} name */
const load = (name) => import(new URL(`pyodide/${name}`, import.meta.url).href);

export async function loadPyodide() {
  try {
    const [{ loadPyodide }, { default: createModule }, parts] = await Promise.all([
      load("pyodide.mjs"),
      load("pyodide.asm.mjs"),
      receiveParts(),
    ]);
    return await startPython({ loadPyodide, createModule }, parts);
  } catch (error) {
    reportFailure(error);
    throw error;
  }
}
