/** @param {ReadableStream<Uint8Array<ArrayBuffer>> | null} compressed */
export function gunzip(compressed) {
  return (compressed ?? new Blob().stream()).pipeThrough(new DecompressionStream("gzip"));
}
