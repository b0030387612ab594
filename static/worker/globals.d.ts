// Written by the build at the top of sw.js.
declare const RELEASE: string;
declare const HASHES: Record<string, string>; // of the files to keep, by their paths

// Written by the build at the top of each worker: the "info" of pyodide-lock.json.
declare const PYODIDE_INFO: object;
