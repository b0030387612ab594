// Scans a large input for the tabs that are not open, while the first worker does the same from the
// other end. It only saves work: whatever it does not deliver, the first worker scans itself.
import { Engine } from "./engine.js";
import { Uploads } from "./uploads.js";

/** @import { Runtime } from "./protocol.js" */
/** @import { Args, Kind } from "./requests.js" */
/** @import { Source } from "./uploads.js" */

const LEAST_GIGABYTES = 4;

/** A browser that does not tell its memory may be on a phone, where too much ends the page. */
export function hasRoomForSecondWorker() {
  const { deviceMemory = 0, hardwareConcurrency } = /** @type {any} */ (navigator);
  return deviceMemory >= LEAST_GIGABYTES && hardwareConcurrency > 1;
}

export class SecondWorker {
  #engine;
  #waiting;
  /** @type {{ kind: Kind, delivered: Promise<unknown> } | undefined} */
  #current;

  /**
   * @param {Runtime} runtime
   * @param {Engine} first
   * @param {Source[]} sources
   * @param {Args<"scan">[]} scans it takes them from the last to the first
   */
  constructor(runtime, first, sources, scans) {
    this.#engine = new Engine(runtime);
    this.#waiting = scans;
    this.#work(first, sources)
      .catch(() => {})
      .finally(() => this.stop());
  }

  /** Keep it from starting on a kind. If it has, wait for its tables. @param {Kind} kind */
  async release(kind) {
    this.#waiting = this.#waiting.filter((scan) => scan.kind !== kind);
    if (kind === this.#current?.kind) await this.#current.delivered.catch(() => {});
    else if (!this.#current && !this.#waiting.length) this.stop();
  }

  stop() {
    this.#engine.stop();
  }

  /** @param {Engine} first @param {Source[]} sources */
  async #work(first, sources) {
    await new Uploads(this.#engine).send(sources, () => {});
    for (let scan; (scan = this.#waiting.pop());) {
      this.#current = { kind: scan.kind, delivered: this.#deliver(scan, first) };
      await this.#current.delivered;
    }
  }

  /** @param {Args<"scan">} scan @param {Engine} first */
  async #deliver(scan, first) {
    while (!(await this.#engine.call("scan", scan)).counts);
    const { data } = await this.#engine.call("give_scans", { kind: scan.kind });
    await first.call("take_scans", {}, new Blob([data]));
  }
}
