// Python for the hosted page: downloaded from the release's folder and started by PyScript.
import { gunzip } from "./gunzip.js";
import { startPyScriptWorker } from "./pyscript.js";
import { snapshotStore } from "./snapshots.js";

const PROGRESS_EVERY_MS = 150;

/**
 * @param {URL} release the folder of this release
 * @param {{ snapshots?: boolean }} [settings] whether to keep a snapshot for later starts
 * @returns {import("./protocol.js").Runtime}
 */
export function hostedRuntime(release, { snapshots = false } = {}) {
  const store = snapshots ? snapshotStore(release) : undefined;
  /** @type {WebAssembly.Module | undefined} */
  let wasm;

  /** @param {string} path @param {(bytes: number) => void} [received] */
  async function download(path, received) {
    const response = await fetch(new URL(path, release)).catch(() => undefined);
    if (!response?.ok) throw new Error(`${path} did not download`);
    // A clone is counted, because only the original lets the browser cache compiled code.
    const counter = received && new WritableStream({ write: (chunk) => received(chunk.length) });
    if (counter)
      response
        .clone()
        .body?.pipeTo(counter)
        .catch(() => {});
    return response;
  }

  /** @param {string} name @param {(bytes: number) => void} [received] */
  const pack = async (name, received) =>
    gunzip((await download(`packs/${name}.pack`, received)).body);

  return {
    launch: (created) => startPyScriptWorker(release, download, created),
    pack,
    async parts(progress) {
      let bytes = 0;
      let reportedAt = performance.now();
      const received = (/** @type {number} */ more) => {
        bytes += more;
        if (performance.now() - reportedAt < PROGRESS_EVERY_MS) return;
        reportedAt = performance.now();
        progress(bytes);
      };
      const [module, core, snapshot] = await Promise.all([
        wasm ?? download("pyodide/pyodide.asm.wasm", received).then(compile),
        pack("core", received),
        store?.read(),
      ]);
      wasm = module;
      return { wasm, core, snapshot, wantsSnapshot: Boolean(store) };
    },
    keepSnapshot: store?.write,
    dropSnapshot: store?.drop,
  };
}

/**
 * Streaming needs the right media type, which not every server sends.
 * @param {Response} wasm
 */
async function compile(wasm) {
  if (wasm.headers.get("Content-Type") === "application/wasm") {
    return WebAssembly.compileStreaming(wasm);
  }
  return WebAssembly.compile(await wasm.arrayBuffer());
}
