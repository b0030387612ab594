// Drives the reference decoder of Zstandard, which not every browser has built in.

const BUFFER_BYTES = 2 ** 17; // the format's largest block

/**
 * A stream that decodes one file, and fails if that is cut or does not match its checksum. It has
 * an instance of its own, whose memory goes with it.
 * @param {WebAssembly.Module} decoder
 * @returns {Promise<TransformStream<Uint8Array, Uint8Array>>}
 */
export async function zstdStream(decoder) {
  const imports = { env: { emscripten_notify_memory_growth() {} } };
  const { exports } = await WebAssembly.instantiate(decoder, imports);
  const { memory, malloc, ZSTD_createDCtx, ZSTD_decompressStream } = /** @type {any} */ (exports);
  const context = ZSTD_createDCtx();
  const [input, output] = [malloc(BUFFER_BYTES), malloc(BUFFER_BYTES)];
  // ZSTD_inBuffer and ZSTD_outBuffer, each an address, a size and a position.
  const structs = malloc(24);
  const fields = () => new Uint32Array(memory.buffer, structs, 6);
  let isWhole = false;

  return new TransformStream({
    transform(chunk, stream) {
      // The decoder leaves a file's last byte unread until it has given all the content.
      for (let at = 0; at < chunk.length;) {
        const slice = chunk.subarray(at, at + BUFFER_BYTES);
        new Uint8Array(memory.buffer).set(slice, input);
        fields().set([input, slice.length, 0, output, BUFFER_BYTES, 0]);
        const wanted = ZSTD_decompressStream(context, structs + 12, structs);
        if (wanted < 0) throw new Error(`Zstandard error ${-wanted}`);
        const [, , read, , , written] = fields();
        if (written) stream.enqueue(new Uint8Array(memory.buffer, output, written).slice());
        at += read;
        isWhole = wanted === 0;
      }
    },
    flush() {
      if (!isWhole) throw new Error("The Zstandard file is cut.");
    },
  });
}
