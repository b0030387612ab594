// Runs make_packs.py in Pyodide: bytecode must come from the Python that will load it.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [modules, work, bytecode] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(modules, "pyodide", "pyodide.mjs")).href);

const beside = (name) => readFileSync(new URL(name, import.meta.url), "utf8");

const pyodide = await loadPyodide({
  // A fixed hash seed makes the bytecode, and so the release's name, repeatable.
  env: { PYTHONHASHSEED: "0" },
  fsInit(FS, { sitePackages }) {
    FS.writeFile(`${sitePackages}/sitecustomize.py`, beside("sitecustomize.py"));
  },
});
pyodide.mountNodeFS("/build", work);
pyodide.mountNodeFS("/bytecode", bytecode);
try {
  pyodide.runPython(beside("make_packs.py"));
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
