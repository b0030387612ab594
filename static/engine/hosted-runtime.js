// Python for the hosted page: downloaded from the release's folder and started by PyScript.
import { startPyScriptWorker } from "./pyscript.js";
import { asBytes, asWasm, releaseFile } from "./release-file.js";
import { snapshotStore } from "./snapshots.js";

/** @import { Content, Sizes } from "./release-file.js" */

const PROGRESS_EVERY_MS = 150;

/**
 * @param {URL} release the folder of this release
 * @param {object} [settings]
 * @param {Record<string, Sizes>} [settings.sizes] of its files, by their paths
 * @param {boolean} [settings.snapshots] whether to keep a snapshot for later starts
 * @returns {import("./protocol.js").Runtime}
 */
export function hostedRuntime(release, { sizes = {}, snapshots = false } = {}) {
  const store = snapshots ? snapshotStore(release) : undefined;
  /** @type {Map<string, Promise<any>>} */
  const files = new Map();
  /**
   * The bytes so far of each file that is not stored.
   * @type {Map<string, number>}
   */
  const received = new Map();
  let reportProgress = () => {};
  // The large parts download at once. But reading them keeps this thread busy, so that waits until
  // the worker is made and has work of its own.
  let announceWorker = () => {};
  /** @type {Promise<void>} */
  const workerMade = new Promise((resolve) => (announceWorker = resolve));

  /**
   * A file is downloaded once, unless that fails.
   * @template T
   * @param {string} path
   * @param {(content: Content) => Promise<T>} read
   * @returns {Promise<T>}
   */
  function file(path, read) {
    const progress = (/** @type {number} */ bytes) => {
      received.set(path, bytes);
      reportProgress();
    };
    const whole =
      files.get(path) ?? releaseFile(new URL(path, release), read, sizes[path], progress);
    files.set(path, whole);
    whole.catch(() => files.delete(path));
    return whole;
  }

  function soFar() {
    const download = { received: 0, size: 0 };
    for (const [path, bytes] of received) {
      download.received += bytes;
      download.size += sizes[path]?.[0] ?? 0;
    }
    return download;
  }

  /** @template T @param {string} path @param {(content: Content) => Promise<T>} read */
  const largeFile = (path, read) => file(path, (content) => workerMade.then(() => read(content)));
  const pack = (/** @type {string} */ name) => largeFile(`packs/${name}`, asBytes);

  return {
    launch: (created) =>
      startPyScriptWorker(file, (worker) => {
        created(worker);
        announceWorker();
      }),
    pack,
    async parts(progress) {
      let reportedAt = performance.now();
      reportProgress = () => {
        const download = soFar();
        const isWhole = download.received === download.size;
        if (!isWhole && performance.now() - reportedAt < PROGRESS_EVERY_MS) return;
        reportedAt = performance.now();
        progress(download);
      };
      const [wasm, core, snapshot] = await Promise.all([
        largeFile("pyodide/pyodide.asm.wasm", asWasm),
        pack("core"),
        workerMade.then(store?.read),
      ]);
      return { wasm, core, snapshot, wantsSnapshot: Boolean(store) };
    },
    keepSnapshot: store?.write,
    dropSnapshot: store?.drop,
  };
}
