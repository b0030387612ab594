// The page's client for one Python worker. After a failure, make a new one.
import { EngineError, asEngineError } from "./errors.js";

/** @import { Download, FromWorker, Runtime, ToWorker } from "./protocol.js" */
/** @import { Args, Kind, Options, Reply, RequestName } from "./requests.js" */
/** @typedef {{ reply: string, data: Uint8Array<ArrayBuffer> }} Answer */

// An idle worker confirms a request at once. The browser says nothing when one is killed.
const SECONDS_TO_CONFIRM = 5;
// Damaged memory can make Python loop.
const SECONDS_TO_RESTORE = 15;
// A larger file stays on disk, and the worker reads it in slices. That is not the way for all,
// because in WebKit the saved file's worker cannot read a file.
const LARGEST_COPIED = 100 * 2 ** 20;

export class Engine {
  /**
   * The request that Python is working on.
   * @type {{ name: RequestName, args: any } | undefined}
   */
  current;
  #runtime;
  /** @type {Worker | undefined} */
  #worker;
  /** @type {MessagePort | undefined} */
  #port;
  /** @type {EngineError | undefined} */
  #failure;
  /** @type {{ resolve: (answer: any) => void, reject: (error: Error) => void } | undefined} */
  #waiting;
  /** @type {Promise<unknown>} */
  #queue;
  #started = false;
  #usesSnapshot = false;
  #watchdog = 0;

  /** @param {Runtime} runtime @param {(download: Download) => void} [progress] */
  constructor(runtime, progress = () => {}) {
    this.#runtime = runtime;
    /** @type {Promise<void>} */
    this.ready = new Promise((resolve, reject) => (this.#waiting = { resolve, reject }));
    this.#queue = this.ready.catch(() => {});

    // The worker's few small files are asked for ahead of the large parts.
    const launched = runtime.launch((worker) => this.#adopt(worker, parts));
    const parts = runtime.parts(progress);
    Promise.all([parts, launched]).catch((error) => this.#fail(error));
  }

  get alive() {
    return !this.#failure;
  }

  get started() {
    return this.#started;
  }

  /**
   * Make one request. They run in order, one at a time, but others pass one that waits for a pack.
   * @template {RequestName} Name
   * @param {Name} name
   * @param {Args<Name>} args
   * @param {string | Blob} [content] a text or a file
   * @returns {Promise<Reply<Name>>}
   */
  async call(name, args, content = "") {
    /** @type {ToWorker["pack"]} */
    let pack;
    for (;;) {
      const answered = this.#queue.then(() => this.#request({ name, args }, content, pack));
      this.#queue = answered.catch(() => {});
      const reply = await answered;
      if (!reply.needs_pack) return reply;
      pack = { name: reply.needs_pack, zip: await this.#load(reply.needs_pack) };
    }
  }

  /**
   * Hand over one text and count one kind in it, as the page does for its box.
   * @param {string} text
   * @param {Kind} kind
   * @param {Options} [options]
   */
  async count(text, kind, options = {}) {
    await this.call("arrange", { ids: [0] });
    await this.call("set_text", { id: 0, name: "" }, text);
    for (;;) {
      const { counts } = await this.call("scan", { kind, options });
      if (counts) return counts;
    }
  }

  /**
   * End the worker, and with it every open request.
   * @param {EngineError} [why]
   */
  stop(why = new EngineError("stale")) {
    this.#failure ??= why;
    clearInterval(this.#watchdog);
    this.#worker?.terminate();
    this.#port?.close();
    this.#waiting?.reject(this.#failure);
  }

  /**
   * @param {Engine["current"]} request
   * @param {string | Blob} content
   * @param {ToWorker["pack"]} pack
   */
  async #request(request, content, pack) {
    this.current = request;
    try {
      const file = content instanceof Blob && content.size > LARGEST_COPIED ? content : undefined;
      // A first byte shows that the file can still be opened.
      const data = await toBytes(file?.slice(0, 1) ?? content);
      const answer = await this.#exchange({ request: JSON.stringify(request), data, file, pack });
      const reply = JSON.parse(answer.reply);
      if (reply.cannot_read_file) {
        const values = { megabytes: LARGEST_COPIED / 2 ** 20 };
        throw new EngineError("input", { code: "too_large_for_browser", values });
      }
      if (!reply.error) return { ...reply, data: answer.data };
      const error = new EngineError(reply.error, reply.problem ?? undefined);
      // Its memory never shrinks again, and a fault may have left it in any state.
      if (error.code === "memory" || error.code === "crash") this.#fail(error);
      throw error;
    } finally {
      this.current = undefined;
    }
  }

  /** @param {string} pack */
  async #load(pack) {
    try {
      return await this.#runtime.pack(pack);
    } catch (error) {
      throw new EngineError("pack", asEngineError(error).problem);
    }
  }

  /** @param {ToWorker} message @returns {Promise<Answer>} */
  #exchange(message) {
    return new Promise((resolve, reject) => {
      if (this.#failure) throw this.#failure;
      this.#waiting = { resolve, reject };
      this.#expectWordWithin(SECONDS_TO_CONFIRM);
      this.#port?.postMessage(message, [message.data]);
    });
  }

  /**
   * Ticks, not one timer: a page that was frozen must not blame the worker.
   * @param {number} seconds
   */
  #expectWordWithin(seconds) {
    let ticks = 0;
    this.#watchdog = setInterval(() => ++ticks >= seconds && this.#fail(), 1000);
  }

  /** @param {Worker} worker @param {ReturnType<Runtime["parts"]>} parts */
  #adopt(worker, parts) {
    this.#worker = worker;
    if (this.#failure) return worker.terminate();
    worker.addEventListener("error", (event) => {
      event.preventDefault();
      this.#fail();
    });
    worker.addEventListener("message", async ({ data, ports: [port] }) => {
      if (data !== "linksift:port") return;
      this.#port = port;
      port.onmessage = (event) => this.#hear(event.data);
      const ready = await parts.catch(() => {}); // the constructor reports a failure
      this.#usesSnapshot = Boolean(ready?.snapshot);
      if (this.#usesSnapshot) this.#expectWordWithin(SECONDS_TO_RESTORE);
      if (ready) port.postMessage(ready, ready.snapshot ? [ready.snapshot] : []);
    });
  }

  /** @param {FromWorker} message */
  #hear(message) {
    clearInterval(this.#watchdog);
    if (message.type === "heard") return;
    if (message.type === "snapshot") return this.#runtime.keepSnapshot?.(message.data);
    if (message.type === "failed") return this.#fail(message.reason);
    this.#started = true;
    this.#waiting?.resolve(message);
    this.#waiting = undefined;
  }

  /** @param {unknown} [cause] an error, or the worker's reason */
  #fail(cause) {
    if (this.#failure) return;
    const error = cause === "MemoryError" ? new EngineError("memory") : asEngineError(cause);
    const blamesSnapshot = this.#usesSnapshot && error.code === "crash";
    if (blamesSnapshot) this.#runtime.dropSnapshot?.();
    if (this.#started) this.stop(error);
    else this.stop(new EngineError(blamesSnapshot ? "snapshot" : "load", error.problem));
  }
}

/** Writing into room of our own is twice as fast as `encode`. @param {string} text */
function utf8(text) {
  const room = new Uint8Array(3 * text.length);
  return room.buffer.slice(0, new TextEncoder().encodeInto(text, room).written);
}

/** @param {string | Blob} content @returns {Promise<ArrayBuffer>} */
async function toBytes(content) {
  if (typeof content === "string") return utf8(content);
  try {
    return await content.arrayBuffer();
  } catch {
    throw new EngineError("input", { code: "unopened" });
  }
}
