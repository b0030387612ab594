/** @typedef {ReadableStream<Uint8Array<ArrayBuffer>>} Bytes */

const GZIP_FIRST_BYTE = 0x1f;

/** @param {Bytes} compressed */
export function gunzip(compressed) {
  return compressed.pipeThrough(new DecompressionStream("gzip"));
}

/**
 * The content of a gzip file. Where a server declares it as `Content-Encoding: gzip`, the browser
 * has unpacked it already. None of our files starts as gzip does.
 * @param {Response} response
 */
export async function unpack(response) {
  const [head, whole] = (response.body ?? new Blob().stream()).tee();
  const reader = head.getReader();
  const { value } = await reader.read();
  reader.cancel().catch(() => {});
  const camePacked = value?.[0] === GZIP_FIRST_BYTE;
  return { content: camePacked ? gunzip(whole) : whole, camePacked };
}
