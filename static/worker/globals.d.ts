// Written by the build at the top of sw.js.
declare const RELEASE: string;
declare const PAGES: string[];
declare const HASHES: Record<string, string>; // of the files to keep, unpacked, by their paths

// Written by the build at the top of each worker: the "info" of pyodide-lock.json.
declare const PYODIDE_INFO: object;

// Written by the page at the top of interpreter.js: the addresses of Pyodide's two scripts.
declare const PYODIDE_SCRIPTS: [loader: string, emscripten: string];
