// Python for the saved file, which carries every part inside itself, gzipped and in base64.
import { EngineError } from "./errors.js";
import { gunzip } from "./unpack.js";
import { asBytes } from "./release-file.js";

/** @import { Bytes } from "./unpack.js" */

/** @param {string} name */
const base64Of = (name) => document.getElementById(`part:${name}`)?.textContent ?? "";

/** @param {string} name */
export async function savedPart(name) {
  try {
    const binary = atob(base64Of(name));
    const bytes = new Uint8Array(binary.length);
    for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
    return await asBytes(gunzip(/** @type {Bytes} */ (new Response(bytes).body)));
  } catch {
    throw new EngineError("load", { code: "saved_damaged" });
  }
}

/** @returns {import("./protocol.js").Runtime} */
export function savedRuntime() {
  return {
    async launch(created) {
      const source = new TextDecoder().decode(await savedPart("worker.js"));
      // From disk, a module worker starts from a data: address but not from a blob.
      const address = `data:text/javascript;charset=utf-8,${encodeURIComponent(source)}`;
      created(new Worker(address, { type: "module" }));
    },
    pack: savedPart,
    async parts() {
      const names = ["pyodide.asm.wasm", "core", "pyodide.js", "pyodide.asm.js", "main.py"];
      const [wasm, core, loader, emscripten, main] = await Promise.all(names.map(savedPart));
      return { wasm, core, wantsSnapshot: false, scripts: { loader, emscripten, main } };
    },
  };
}
