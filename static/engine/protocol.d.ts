// What the page and its worker say to each other. The requests are in requests.d.ts.

/** The runtime, handed over once. */
export interface Parts {
  wasm: WebAssembly.Module | ArrayBuffer;
  core: ArrayBuffer;
  snapshot?: ArrayBuffer;
  wantsSnapshot: boolean;
  /** Pyodide's two scripts and main.py, where there is no PyScript to load them. */
  scripts?: { loader: ArrayBuffer; emscripten: ArrayBuffer; main: ArrayBuffer };
}

export interface ToWorker {
  request: string;
  data: ArrayBuffer;
  /** In place of the data, if it is too large to copy. */
  file?: Blob;
  pack?: { name: string; zip: ArrayBuffer };
}

export type FromWorker =
  | { type: "ready" | "heard" }
  | { type: "failed"; reason: string }
  | { type: "snapshot"; data: Uint8Array<ArrayBuffer> }
  | { type: "reply"; reply: string; data: Uint8Array<ArrayBuffer> };

/** How far the start's downloads are, in bytes. */
export interface Download {
  received: number;
  size: number;
}

/** Where Python comes from: a server or the saved file. */
export interface Runtime {
  /** Start a worker. `created` is called as soon as it exists. */
  launch(created: (worker: Worker) => void): Promise<void>;
  parts(progress: (download: Download) => void): Promise<Parts>;
  pack(name: string): Promise<ArrayBuffer>;
  keepSnapshot?(data: Uint8Array<ArrayBuffer>): void;
  dropSnapshot?(): void;
}
