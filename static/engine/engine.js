// The page's client for one Python worker. After a failure, make a new one.

/** @typedef {import("./protocol.js").Runtime} Runtime */
/** @typedef {import("./protocol.js").ToWorker} ToWorker */
/** @typedef {import("./protocol.js").FromWorker} FromWorker */
/** @typedef {import("./replies.js").Replies} Replies */
/** @typedef {{ reply: string, data: Uint8Array<ArrayBuffer> }} Answer */

// An idle worker confirms a request at once. The browser says nothing when one is killed.
const SECONDS_TO_CONFIRM = 5;

export class EngineError extends Error {
  /** @param {import("./replies.js").ErrorCode} code @param {string} message */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

export class Engine {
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

  /** @param {Runtime} runtime @param {(bytes: number) => void} [progress] of the download */
  constructor(runtime, progress = () => {}) {
    this.#runtime = runtime;
    /** @type {Promise<void>} */
    this.ready = new Promise((resolve, reject) => (this.#waiting = { resolve, reject }));
    this.#queue = this.ready.catch(() => {});

    // The worker's few small files are asked for ahead of the large parts.
    const launched = runtime.launch((worker) => this.#adopt(worker, parts));
    const parts = runtime.parts(progress);
    Promise.all([parts, launched]).catch((error) => this.#fail(error.message));
  }

  get alive() {
    return !this.#failure;
  }

  get started() {
    return this.#started;
  }

  /**
   * Make one request. They run in order, one at a time.
   * @template {keyof Replies} Name
   * @param {Name} name
   * @param {object} args
   * @param {string | Blob} [content] a text or a file, which crosses as bytes
   * @returns {Promise<Replies[Name] & { data: Uint8Array<ArrayBuffer> }>}
   */
  call(name, args, content = "") {
    const done = this.#queue.then(() => this.#request(JSON.stringify({ name, args }), content));
    this.#queue = done.catch(() => {});
    return done;
  }

  /**
   * Hand over one text and count one kind in it, as the page does for its box.
   * @param {string} text
   * @param {string} kind
   * @param {object} [options]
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
  stop(why = new EngineError("stale", "Stopped.")) {
    this.#failure ??= why;
    clearInterval(this.#watchdog);
    this.#worker?.terminate();
    this.#port?.close();
    this.#waiting?.reject(this.#failure);
  }

  /** @param {string} request @param {string | Blob} content */
  async #request(request, content) {
    /** @type {ToWorker["pack"]} */
    let pack;
    for (;;) {
      const answer = await this.#exchange({ request, data: await toBytes(content), pack });
      const reply = JSON.parse(answer.reply);
      if (reply.error) {
        const error = new EngineError(reply.error, reply.message);
        if (error.code === "memory") this.stop(error); // its memory never shrinks again
        throw error;
      }
      if (!reply.needs_pack) return { ...reply, data: answer.data };
      pack = { name: reply.needs_pack, zip: await this.#load(reply.needs_pack) };
    }
  }

  /** @param {string} pack */
  async #load(pack) {
    try {
      return await this.#runtime.pack(pack);
    } catch {
      const message = `A part of linksift that this needs (“${pack}”) could not be loaded.`;
      throw new EngineError("load", message);
    }
  }

  /** @param {ToWorker} message @returns {Promise<Answer>} */
  #exchange(message) {
    return new Promise((resolve, reject) => {
      if (this.#failure) throw this.#failure;
      this.#waiting = { resolve, reject };
      // Ticks, not one timer: a page that was frozen must not blame the worker.
      let ticks = 0;
      this.#watchdog = setInterval(() => {
        if (++ticks >= SECONDS_TO_CONFIRM) this.#fail("it no longer answers");
      }, 1000);
      this.#port?.postMessage(message, [message.data]);
    });
  }

  /** @param {Worker} worker @param {ReturnType<Runtime["parts"]>} parts */
  #adopt(worker, parts) {
    this.#worker = worker;
    if (this.#failure) return worker.terminate();
    worker.addEventListener("error", (event) => {
      event.preventDefault();
      this.#fail("its worker failed");
    });
    worker.addEventListener("message", async ({ data, ports: [port] }) => {
      if (data !== "linksift:port") return;
      this.#port = port;
      port.onmessage = (event) => this.#hear(event.data);
      const ready = await parts.catch(() => {}); // the constructor reports a failure
      this.#usesSnapshot = Boolean(ready?.snapshot);
      if (ready) port.postMessage(ready, ready.snapshot ? [ready.snapshot] : []);
    });
  }

  /** @param {FromWorker} message */
  #hear(message) {
    if (message.type === "heard") return clearInterval(this.#watchdog);
    if (message.type === "snapshot") return this.#runtime.keepSnapshot?.(message.data);
    if (message.type === "failed") return this.#fail(message.reason);
    this.#started = true;
    this.#waiting?.resolve(message);
    this.#waiting = undefined;
  }

  /** @param {string} reason */
  #fail(reason) {
    if (this.#failure) return;
    if (!this.#started && this.#usesSnapshot) {
      this.#runtime.dropSnapshot?.();
      this.stop(new EngineError("snapshot", "Python could not be restored."));
    } else if (!this.#started) {
      this.stop(new EngineError("load", `Python could not be loaded (${reason}).`));
    } else if (reason === "MemoryError") {
      this.stop(new EngineError("memory", "This tab ran out of memory."));
    } else {
      this.stop(new EngineError("crash", `Python stopped (${reason}).`));
    }
  }
}

/** For ASCII, whose size is known, writing into room of our own is faster. @param {string} text */
function utf8(text) {
  const encoder = new TextEncoder();
  if (!/[^\0-\x7f]/.test(text.slice(0, 20_000))) {
    const room = new Uint8Array(text.length);
    if (encoder.encodeInto(text, room).read === text.length) return room.buffer;
  }
  return encoder.encode(text).buffer;
}

/** @param {string | Blob} content @returns {Promise<ArrayBuffer>} */
async function toBytes(content) {
  if (typeof content === "string") return utf8(content);
  try {
    return await content.arrayBuffer();
  } catch {
    const name = content instanceof File ? content.name : "The text";
    const cause = "it is a folder, or it was moved or changed after it was chosen";
    throw new EngineError("input", `${name} cannot be opened: ${cause}.`);
  }
}
