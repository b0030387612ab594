// Python for the hosted page: downloaded from the release's folder and started by PyScript.
import { startPyScriptWorker } from "./pyscript.js";
import { asBytes, asWasm, releaseFile } from "./release-file.js";
import { snapshotStore } from "./snapshots.js";
import { zstdStream } from "./zstd.js";

/** @import { Download } from "./protocol.js" */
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
   * The bytes so far of each file that the start has to download.
   * @type {Map<string, number>}
   */
  const received = new Map();
  /** @type {(download: Download) => void} */
  let report = () => {};
  let nextReport = 0;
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
   * @param {(bytes: number) => void} [progress]
   * @returns {Promise<T>}
   */
  function file(path, read, progress) {
    const whole =
      files.get(path) ?? releaseFile(new URL(path, release), read, sizes[path], progress, unzstd);
    files.set(path, whole);
    whole.catch(() => files.delete(path));
    return whole;
  }

  /** Only a download needs the decoder. @type {import("./unpack.js").Unzstd} */
  const unzstd = () => file("zstd.wasm", asWasm).then(zstdStream);

  /** @template T @param {string} path @param {(content: Content) => Promise<T>} read */
  function startFile(path, read) {
    return file(path, read, (bytes) => {
      received.set(path, bytes);
      nextReport ||= setTimeout(reportProgress, PROGRESS_EVERY_MS);
    });
  }

  /** @template T @param {string} path @param {(content: Content) => Promise<T>} read */
  function largePart(path, read) {
    return startFile(path, (content) => workerMade.then(() => read(content)));
  }

  function reportProgress() {
    nextReport = 0;
    const download = { received: 0, size: 0 };
    for (const [path, bytes] of received) {
      download.received += bytes;
      download.size += sizes[path]?.[0] ?? bytes;
    }
    report(download);
  }

  return {
    launch: (created) =>
      startPyScriptWorker(startFile, (worker) => {
        created(worker);
        announceWorker();
      }),
    pack: (name) => file(`packs/${name}`, asBytes),
    async parts(progress) {
      report = progress;
      const [wasm, core, snapshot] = await Promise.all([
        largePart("pyodide/pyodide.asm.wasm", asWasm),
        largePart("packs/core", asBytes),
        workerMade.then(store?.read),
      ]);
      return { wasm, core, snapshot, wantsSnapshot: Boolean(store) };
    },
    keepSnapshot: store?.write,
    dropSnapshot: store?.drop,
  };
}
