// Runs make_packs.py in Pyodide: bytecode must come from the Python that will load it.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [modules, work, bytecode] = process.argv.slice(2);
const load = (path) => import(pathToFileURL(join(modules, path)).href);

const { default: pyscript } = await load("@pyscript/core/src/stdlib/pyscript.js");
writeFileSync(join(work, "pyscript.json"), JSON.stringify(pyscript.pyscript));

const { loadPyodide } = await load("pyodide/pyodide.mjs");
// A fixed hash seed makes the bytecode, and so the release's name, repeatable.
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
pyodide.mountNodeFS("/build", work);
pyodide.mountNodeFS("/bytecode", bytecode);
try {
  pyodide.runPython(readFileSync(new URL("make_packs.py", import.meta.url), "utf8"));
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
