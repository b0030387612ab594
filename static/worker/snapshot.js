// Pyodide's snapshot is all of its memory, half of which holds nothing: the stack in the middle, and
// the end. Without those, it is quicker to read and to restore.
//
// Ours is Pyodide's up to the stack, then the heap, then the length of the heap.

const LENGTH_BYTES = 4;

/** @param {import("pyodide").PyodideAPI} pyodide */
export function takeSnapshot(pyodide) {
  const { HEAP8, _emscripten_stack_get_end, _emscripten_stack_get_base, _sbrk } =
    /** @type {any} */ (pyodide)._module;
  const whole = /** @type {Uint8Array<ArrayBuffer>} */ (pyodide.makeMemorySnapshot());
  const header = whole.length - HEAP8.length;
  const stack = header + _emscripten_stack_get_end();
  const heap = whole.subarray(header + _emscripten_stack_get_base(), header + _sbrk(0));
  whole.copyWithin(stack, heap.byteOffset, heap.byteOffset + heap.length);
  new DataView(whole.buffer).setUint32(stack + heap.length, heap.length);
  return whole.subarray(0, stack + heap.length + LENGTH_BYTES);
}

/**
 * The options with which Pyodide starts from a snapshot.
 * @param {ArrayBuffer} snapshot
 * @param {(settings: any) => Promise<any>} createModule
 */
export function restoring(snapshot, createModule) {
  const end = snapshot.byteLength - LENGTH_BYTES;
  const length = new DataView(snapshot).getUint32(end);
  const heap = new Uint8Array(snapshot, end - length, length);
  return {
    _loadSnapshot: new Uint8Array(snapshot, 0, heap.byteOffset),
    /** @param {any} settings */
    async createPyodideModule(settings) {
      const module = await createModule(settings);
      module.HEAP8.set(heap, module._emscripten_stack_get_base());
      return module;
    },
  };
}
