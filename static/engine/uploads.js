// Brings one worker's sources up to date, and remembers how it read each.
import { inBatches } from "./batches.js";
import { EngineError, asEngineError } from "./errors.js";

/** @import { Engine } from "./engine.js" */
/** @import { FileFacts, PastedLink } from "./requests.js" */

/**
 * One text to search. It never changes: an edit makes a new source with a new id.
 * @typedef {object} Source
 * @property {number} id
 * @property {string} name
 * @property {string | File} content
 * @property {Folder} [folder] that a file came in
 * @property {boolean} [isUnopened] whether the folder names the file, but does not give it
 * @property {string} [encoding] of a file, if the user chose one
 * @property {PastedLink[]} [links] those that rich pastes have brought into a text
 */
/** The files of a folder share one. @typedef {{ id: number, name: string }} Folder */
/** @typedef {FileFacts | EngineError} Fact */

const IDLE_MS = 1000;

export class Uploads {
  #engine;
  #idle = 0;
  /** @type {Map<number, Promise<Fact | undefined>>} */
  #sent = new Map();

  /** @param {Engine} engine */
  constructor(engine) {
    this.#engine = engine;
  }

  /**
   * Give the worker the sources that it lacks. One that cannot be read does not stop the others.
   * @param {Source[]} sources
   * @param {() => void} check throws if they are no longer wanted
   */
  async send(sources, check) {
    clearTimeout(this.#idle);
    if (!sources.length) {
      const expectFile = () => this.#engine.call("expect_file", {}).catch(() => {});
      this.#idle = setTimeout(expectFile, IDLE_MS);
    }
    const ids = sources.map(({ id }) => id);
    const wanted = new Set(ids);
    for (const id of this.#sent.keys()) if (!wanted.has(id)) this.#sent.delete(id);
    const arrange = () => this.#engine.call("arrange", { ids });
    let { room } = await arrange(); // at most: it shrinks with each upload
    /** @type {Map<number, Fact>} */
    const facts = new Map();
    const isSent = (/** @type {Source} */ { id }) => this.#sent.has(id);
    for (const batch of inBatches(sources, isSent)) {
      const bytes = await batch.bytes;
      check();
      if (bytes && !batch.sources.some(isSent)) this.#uploadTogether(batch.sources, bytes);
      for (const source of batch.sources) {
        let fact = await this.#once(source);
        check();
        if (roomNeeded(fact) <= room) {
          ({ room } = await arrange());
          check();
          if (roomNeeded(fact) <= room) this.#sent.delete(source.id);
          fact = await this.#once(source);
        }
        if (fact) facts.set(source.id, fact);
      }
    }
    check();
    return facts;
  }

  /**
   * Have these sent again, as when a pack did not load.
   * @param {number[]} ids
   */
  forget(ids) {
    for (const id of ids) this.#sent.delete(id);
  }

  /** @param {Source} source */
  #once(source) {
    if (!this.#sent.has(source.id)) this.#sent.set(source.id, this.#upload(source));
    return this.#sent.get(source.id);
  }

  /**
   * A file that the reply leaves out is sent again by itself, to get its pack or its own error.
   * @param {Source[]} sources
   * @param {Blob} bytes
   */
  #uploadTogether(sources, bytes) {
    const files = sources.map(({ id, name, encoding, content }) => {
      return { id, name, encoding, size: /** @type {File} */ (content).size };
    });
    const reply = this.#engine.call("set_files", { files }, bytes).catch((thrown) => {
      throw blaming(sources[0].folder?.name, thrown);
    });
    for (const [at, source] of sources.entries()) {
      const fact = reply.then(({ facts: { [at]: told } }) => {
        if (!told) return this.#upload(source);
        return "problem" in told ? new EngineError("input", told.problem) : told;
      });
      fact.catch(() => {}); // a send that ends early waits for no more of them
      this.#sent.set(source.id, fact);
    }
  }

  /** @param {Source} source */
  async #upload({ id, name, content, encoding, links, isUnopened }) {
    if (isUnopened) return new EngineError("input", { code: "unopened" });
    try {
      if (content instanceof File) {
        return await this.#engine.call("set_file", { id, name, encoding }, content);
      }
      await this.#engine.call("set_text", { id, name, links }, content);
    } catch (thrown) {
      const error = asEngineError(thrown);
      if (error.code === "input" || error.code === "pack") return error;
      throw blaming(name, error);
    }
  }
}

/** @param {string | undefined} source the name of what was being read @param {unknown} thrown */
function blaming(source, thrown) {
  const { code, problem } = asEngineError(thrown);
  return Object.assign(new EngineError(code, problem), { source });
}

/** The size of a source's text, if it was refused for lack of room. @param {Fact} [fact] */
function roomNeeded(fact) {
  const problem = fact instanceof EngineError ? fact.problem : undefined;
  return problem?.code === "no_room" ? Number(problem.values?.size) : Infinity;
}
