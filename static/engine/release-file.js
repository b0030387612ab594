// A release's files are sent packed, as `<path>.bin`, so they are small from any server. The
// service worker keeps them unpacked under `<path>`, which spares later visits that work.
import { fetchWhole } from "./download.js";
import { unpack } from "./unpack.js";

/** A file's size as it is sent, and unpacked. @typedef {[sent: number, unpacked: number]} Sizes */
/** @typedef {Blob | import("./unpack.js").Bytes} Content */

/**
 * @template T
 * @param {URL | string} url
 * @param {(content: Content) => Promise<T>} read throws if the content is wrong
 * @param {Sizes} [sizes]
 * @param {(bytes: number) => void} [progress] of the download, if one is needed
 * @param {import("./unpack.js").Unzstd} [unzstd] for a large file
 * @returns {Promise<T>}
 */
export async function releaseFile(url, read, sizes, progress, unzstd) {
  const kept = await fromStorage(url).catch(() => undefined);
  const result = kept && kept.size === sizes?.[1] && (await read(kept).catch(() => undefined));
  if (result) return result;
  progress?.(0);
  // The count runs ahead of the reading, which tells whether its bytes are as they were sent.
  let [counted, sentPerByte] = [0, 0];
  const report = (bytes = counted) => {
    counted = bytes;
    progress?.(Math.round(bytes * sentPerByte));
  };
  return fetchWhole(`${url}.bin`, {
    async read(response) {
      const { content, camePacked } = await unpack(response, unzstd);
      sentPerByte = camePacked || !sizes ? 1 : sizes[0] / sizes[1];
      report();
      return read(content);
    },
    sizes,
    progress: report,
    cache: kept && "reload", // which has the service worker replace its bad copy
  });
}

/** @param {URL | string} url */
async function fromStorage(url) {
  return navigator.serviceWorker.controller ? (await caches.match(url))?.blob() : undefined;
}

/** @param {Content} content */
export const asText = (content) => new Response(content).text();

/** @param {Content} content */
export const asBytes = (content) => new Response(content).arrayBuffer();

/** @param {Content} content */
export const asBlob = (content) => new Response(content).blob();

/** Compiled as it arrives. @param {Content} content */
export function asWasm(content) {
  const headers = { "Content-Type": "application/wasm" };
  return WebAssembly.compileStreaming(new Response(content, { headers }));
}
