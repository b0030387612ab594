/** @param {Blob} compressed @returns {Promise<ArrayBuffer>} */
export function gunzip(compressed) {
  const stream = compressed.stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).arrayBuffer();
}
