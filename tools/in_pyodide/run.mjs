// Runs make_packs.py in Pyodide: bytecode must come from the Python that will load it.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [modules, work, bytecode] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(modules, "pyodide", "pyodide.mjs")).href);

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
