/**
 * @param {ReadableStream<Uint8Array<ArrayBuffer>> | null} compressed
 * @returns {Promise<ArrayBuffer>}
 */
export function gunzip(compressed) {
  return new Response(compressed?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}
