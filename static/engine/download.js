// Downloads that end: with the whole file, or with the reason why not.
import { EngineError } from "./errors.js";

export const STALL_SECONDS = 20;

/** @type {Set<AbortController>} */
const running = new Set();
let timer = 0;

/** One clock for all, because on a slow line some downloads wait while the others move. */
function restartClock() {
  clearTimeout(timer);
  const stalled = new EngineError("load", {
    code: "download_stalled",
    values: { seconds: STALL_SECONDS },
  });
  const giveUp = () => running.forEach((download) => download.abort(stalled));
  if (running.size) timer = setTimeout(giveUp, STALL_SECONDS * 1000);
}

/**
 * @template T
 * @typedef {object} Wanted
 * @property {(response: Response) => Promise<T>} read throws if the content is wrong
 * @property {number[]} [sizes] those it may have, which tell it from a cut file or an error page
 * @property {(bytes: number) => void} [progress]
 * @property {RequestCache} [cache]
 */

/**
 * @template T
 * @param {URL | string} url
 * @param {Wanted<T>} wanted
 * @returns {Promise<T>}
 */
export async function fetchWhole(url, wanted) {
  try {
    return await attempt(url, wanted);
  } catch (error) {
    if (/** @type {EngineError} */ (error).problem?.code === "download_stalled") throw error;
    return attempt(url, { ...wanted, cache: "reload" }); // a cache may be holding the bad answer
  }
}

/**
 * @template T
 * @param {URL | string} url
 * @param {Wanted<T>} wanted
 */
async function attempt(url, { read, sizes, progress, cache }) {
  const download = new AbortController();
  let code = "download_refused";
  running.add(download);
  restartClock();
  try {
    const response = await fetch(url, { cache, signal: download.signal });
    if (!response.ok) throw new Error(String(response.status));
    code = "download_damaged";
    const counted = count(response.clone(), progress).then((bytes) => {
      running.delete(download);
      if (sizes && !sizes.includes(bytes)) throw new Error(`${bytes} bytes`);
    });
    return (await Promise.all([read(response), counted]))[0];
  } catch (error) {
    // Reading may have needed another download. A stall's reason came first, and stays.
    download.abort(error instanceof EngineError ? error : new EngineError("load", { code }));
    throw download.signal.reason;
  } finally {
    running.delete(download);
    restartClock();
  }
}

/** @param {Response} response @param {(bytes: number) => void} [progress] */
async function count(response, progress) {
  let bytes = 0;
  const write = (/** @type {Uint8Array} */ chunk) => {
    restartClock();
    bytes += chunk.length;
    progress?.(bytes);
  };
  await response.body?.pipeTo(new WritableStream({ write }));
  return bytes;
}

/**
 * An address for a script that is at hand. A script that the browser fetches by itself may hang
 * with no sign, and a module that once failed stays failed until the page is reloaded.
 * @param {BlobPart} source
 */
export function scriptAddress(source) {
  return URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
}
