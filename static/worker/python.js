// Starts Pyodide from parts that the page hands over, and answers the page's requests.
import { restoring, takeSnapshot } from "./snapshot.js";

/** @typedef {import("pyodide").PyodideAPI} Pyodide */
/** @typedef {import("../engine/protocol.js").Parts} Parts */
/** @typedef {import("../engine/protocol.js").FromWorker} FromWorker */
/** @typedef {import("../engine/protocol.js").ToWorker} ToWorker */
/** @typedef {{ loadPyodide: typeof import("pyodide").loadPyodide, createModule: any }} Scripts */

// Never requested: while Pyodide starts, its two downloads are answered from memory.
const INDEX_URL = "https://pyodide.invalid/";
const NO_PACKAGES = JSON.stringify({ info: PYODIDE_INFO, packages: {} });
const PREPARE = "import linksift._bridge; linksift._bridge.prepare()";

// The page gets a port of its own, because PyScript listens to the worker's.
const { port1: page, port2: pagesEnd } = new MessageChannel();

/** @param {FromWorker} message @param {Transferable[]} [transfer] */
const tell = (message, transfer = []) => page.postMessage(message, transfer);

/** @param {unknown} error */
export function reportFailure(error) {
  tell({ type: "failed", reason: String(error).trim().split("\n").at(-1) ?? "" });
}

/**
 * Give the page its port.
 * @returns {Promise<Parts>}
 */
export function receiveParts() {
  self.postMessage("linksift:port", [pagesEnd]);
  return new Promise((resolve) => (page.onmessage = ({ data }) => resolve(data)));
}

/**
 * Python with the bridge imported, ready to run main.py.
 * @param {Scripts} scripts
 * @param {Parts} parts
 * @returns {Promise<Pyodide>}
 */
export async function startPython({ loadPyodide, createModule }, parts) {
  const makeSnapshot = parts.wantsSnapshot && !parts.snapshot;
  const restore = answerDownloadsFrom(parts);
  const pyodide = await loadPyodide({
    indexURL: INDEX_URL,
    lockFileContents: NO_PACKAGES,
    createPyodideModule: createModule,
    // A library's warning could quote the text, so nothing reaches the console.
    stdout() {},
    stderr() {},
    _makeSnapshot: makeSnapshot,
    ...(parts.snapshot && restoring(parts.snapshot, createModule)),
  }).finally(restore);

  if (!parts.snapshot) pyodide.runPython(PREPARE);
  if (makeSnapshot) {
    // Taken before the first request is read, so it cannot hold any of the user's text.
    const data = takeSnapshot(pyodide);
    tell({ type: "snapshot", data }, [data.buffer]);
  }
  pyodide.FS.mkdirTree("/packs");
  pyodide.registerJsModule("linksift_worker", {
    serve: (/** @type {any} */ handle) => serve(pyodide, handle.copy()),
    collate,
  });
  Object.assign(self, { pyodide }); // for the browser's debugger, and for the tests
  return pyodide;
}

/**
 * The order from A to Z in a language, which Python has no data for. Both lists are JSON.
 * @param {string} language
 * @param {string} json
 */
function collate(language, json) {
  /** @type {string[]} */
  const values = JSON.parse(json);
  const { compare } = new Intl.Collator(language, { caseFirst: "upper" });
  return JSON.stringify([...values.keys()].sort((a, b) => compare(values[a], values[b])));
}

/**
 * Pyodide has no option for a runtime that is already in memory, and the saved file may not
 * fetch at all. So stand in for the two calls that it makes.
 * @param {Parts} parts
 * @returns {() => void} puts the real functions back
 */
function answerDownloadsFrom({ wasm, core }) {
  const { fetch } = self;
  const { instantiateStreaming } = WebAssembly;
  self.fetch = async (url) => new Response(String(url).endsWith(".zip") ? core : null);
  WebAssembly.instantiateStreaming = async (_response, imports) => {
    try {
      const module = wasm instanceof ArrayBuffer ? await WebAssembly.compile(wasm) : wasm;
      return { module, instance: await WebAssembly.instantiate(module, imports) };
    } catch (error) {
      reportFailure(error); // Pyodide would only log it, and wait for ever
      throw error;
    }
  };
  return () => {
    self.fetch = fetch;
    WebAssembly.instantiateStreaming = instantiateStreaming;
  };
}

/**
 * @param {Pyodide} pyodide
 * @param {(request: string, data: Uint8Array | string) => [string, Uint8Array<ArrayBuffer>]} handle
 */
function serve(pyodide, handle) {
  page.onmessage = (/** @type {MessageEvent<ToWorker>} */ { data: message }) => {
    tell({ type: "heard" });
    try {
      if (message.pack) {
        const { name, zip } = message.pack;
        pyodide.FS.writeFile(`/packs/${name}.zip`, new Uint8Array(zip), { canOwn: true });
      }
      if (message.file && !canRead(message.file)) {
        return tell({ type: "reply", reply: '{"cannot_read_file": true}', data: new Uint8Array() });
      }
      const content = message.file ? mount(pyodide, message.file) : new Uint8Array(message.data);
      const [reply, data] = handle(message.request, content);
      if (message.file) pyodide.FS.unmount("/mounted");
      tell({ type: "reply", reply, data }, [data.buffer]);
    } catch (error) {
      // Only the error's type is passed on: its message could quote the text.
      const { type, name } = Object(error);
      tell({ type: "failed", reason: type ?? name });
    }
  };
  tell({ type: "ready" });
}

/** @param {Blob} file */
function canRead(file) {
  try {
    return Boolean(new FileReaderSync().readAsArrayBuffer(file.slice(0, 1)));
  } catch {
    return false;
  }
}

/**
 * A path by which Python reads a file from disk, a slice at a time.
 * @param {Pyodide} pyodide
 * @param {Blob} data
 */
function mount({ FS }, data) {
  FS.mkdirTree("/mounted");
  const { WORKERFS } = /** @type {any} */ (FS).filesystems;
  FS.mount(WORKERFS, { blobs: [{ name: "file", data }] }, "/mounted");
  return "/mounted/file";
}
