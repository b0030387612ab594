/** @typedef {ReadableStream<Uint8Array<ArrayBuffer>>} Bytes */

/** Gives a stream that decodes Zstandard. @typedef {() => Promise<TransformStream>} Unzstd */

const GZIP_FIRST_BYTE = 0x1f;
const ZSTD_FIRST_BYTE = 0x28;

/** @param {Bytes} compressed */
export function gunzip(compressed) {
  return compressed.pipeThrough(new DecompressionStream("gzip"));
}

/**
 * The content of a gzip or Zstandard file. Where a server declares that as its `Content-Encoding`,
 * the browser has unpacked it already. None of our files starts as either format does.
 * @param {Response} response
 * @param {Unzstd} [unzstd]
 * @returns {Promise<{ content: Bytes, camePacked: boolean }>}
 */
export async function unpack(response, unzstd) {
  const [head, whole] = (response.body ?? new Blob().stream()).tee();
  const reader = head.getReader();
  const { value } = await reader.read();
  reader.cancel().catch(() => {});
  if (unzstd && value?.[0] === ZSTD_FIRST_BYTE) {
    return { content: whole.pipeThrough(await unzstd()), camePacked: true };
  }
  const camePacked = value?.[0] === GZIP_FIRST_BYTE;
  return { content: camePacked ? gunzip(whole) : whole, camePacked };
}
