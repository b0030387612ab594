// Keeps the worker's results in step with what the user has entered.
// The input lives here and not in the worker, so a lost worker loses nothing.
import { Engine, EngineError } from "./engine.js";

/** @import { Counts, Doubts, FileFacts, Kind, Options, PastedLink, Replies, Row, View } from "./replies.js" */

/**
 * One text to search. It never changes: an edit makes a new source with a new id.
 * @typedef {object} Source
 * @property {number} id
 * @property {string} name
 * @property {string | File} content
 * @property {string} [encoding] of a file, if the user chose one
 * @property {PastedLink[]} [links] those that rich pastes have brought into a text
 */
/**
 * @typedef {object} Query
 * @property {Source[]} sources
 * @property {Kind} kind
 * @property {Kind[]} kinds all that are to be counted
 * @property {Record<Kind, Options>} options
 * @property {View} view
 * @property {boolean} context whether rows bring their line and nearby words
 * @property {Record<Kind, string[]>} unticked
 */
/**
 * `key` is the same for two results that have the same rows.
 * @typedef {Counts & Replies["select"] & { key: string, kind: Kind, rows: Row[] }} Results
 */
/**
 * @typedef {object} State
 * @property {"loading" | "working" | "done" | "cancelled" | "failed"} phase
 * @property {number} [progress] of the scan, from 0 to 1
 * @property {number} downloaded bytes of the runtime so far
 * @property {boolean} slow whether the work has taken long enough to show it
 * @property {Map<number, FileFacts | EngineError>} facts how each source was read, by its id
 * @property {Partial<Record<Kind, Counts>>} counts
 * @property {Results} [results]
 * @property {Doubts} [doubts]
 * @property {EngineError} [failure]
 */

export const PAGE_ROWS = 100;
const SLOW_MS = 200;
const TYPING_PAUSE_MS = 120;

/** @param {unknown} error */
export function ignoreStale(error) {
  if (!(error instanceof EngineError && error.code === "stale")) throw error;
}

export class Session {
  /** @type {State} */
  state = { phase: "loading", downloaded: 0, slow: false, facts: new Map(), counts: {} };
  #runtime;
  #query;
  #changed;
  /** @type {Engine | undefined} */
  #engine;
  /** @type {Map<number, Promise<FileFacts | EngineError | undefined>>} */
  #sent = new Map();
  /** @type {Set<(engine: Engine) => Promise<void>>} */
  #preparations = new Set();
  #run = 0;
  #answered = Promise.resolve();
  #awake = false;
  #announceAwake = () => {};
  /** @type {Promise<void>} */
  #woken = new Promise((resolve) => (this.#announceAwake = resolve));
  #inputKey = "";
  #countsOthers = true;

  /**
   * @param {import("./protocol.js").Runtime} runtime
   * @param {() => Query} query what is asked for now
   * @param {(state: State) => void} changed
   */
  constructor(runtime, query, changed) {
    this.#runtime = runtime;
    this.#query = query;
    this.#changed = changed;
  }

  /** Start Python. Until then, updates wait. */
  wake() {
    this.#awake = true;
    this.#announceAwake();
    this.update();
  }

  /** Search again, dropping any search that is under way. */
  update() {
    if (!this.#awake) return;
    const run = ++this.#run;
    /** @param {unknown} error */
    const failed = (error) => run === this.#run && this.#fail(error);
    this.#answered = this.#answer(run).then(
      (query) => void this.#follow(run, query).catch(failed),
      (error) => void failed(error),
    );
  }

  /**
   * Have a step done before the next search, also if that needs another worker.
   * @param {(engine: Engine) => Promise<void>} step
   */
  prepare(step) {
    this.#preparations.add(step);
    this.update();
  }

  /** Python cannot be interrupted, so this replaces the worker, which also frees its memory. */
  cancel() {
    this.#run++;
    this.#engine?.stop();
    this.#liveEngine();
    this.#publish({ phase: "cancelled", counts: {}, results: undefined, doubts: undefined });
  }

  /** The results for the input as it is now, once there are any. */
  async settled() {
    for (let awaited; awaited !== this.#answered;) await (awaited = this.#answered);
    return this.state.results;
  }

  /**
   * A request about the current results. It fails as "stale" if they change meanwhile.
   * @template {keyof Replies} Name
   * @param {Name} name
   * @param {object} args
   */
  async ask(name, args) {
    if (this.state.phase !== "done") throw new EngineError("stale", "");
    return this.#reporting(this.#call(this.#run, name, args));
  }

  /**
   * Finish counting these kinds.
   * @param {Kind[]} kinds
   */
  async scanAll(kinds) {
    const [run, query] = [this.#run, this.#query()];
    for (const kind of kinds) await this.#reporting(this.#scan(run, kind, query));
  }

  /**
   * A request that has nothing to do with the search.
   * @template {keyof Replies} Name
   * @param {Name} name
   * @param {object} args
   * @param {string} text
   */
  async tool(name, args, text) {
    await this.#woken;
    return this.#reporting(this.#liveEngine().call(name, args, text));
  }

  /**
   * What the user waits for: the counts and first rows of the open tab.
   * @param {number} run
   */
  async #answer(run) {
    const engine = this.#liveEngine();
    this.#begin(run, engine);
    await engine.ready;
    for (const step of this.#preparations) {
      this.#check(run);
      await step(engine);
      this.#preparations.delete(step);
    }
    this.#check(run);

    const query = this.#query();
    const { kind, view, context } = query;
    this.#publish({ phase: "working" });
    await this.#send(run, query.sources);
    const { facts } = this.state;
    if (query.sources.every(({ id }) => facts.get(id) instanceof EngineError)) {
      this.#publish({ phase: "done", counts: {}, results: undefined, doubts: undefined });
      return undefined;
    }

    const counts = await this.#scan(run, kind, query);
    const unticked = query.unticked[kind];
    const selection = await this.#call(run, "select", { kind, view, unticked });
    const { rows } = await this.#call(run, "rows", { kind, start: 0, stop: PAGE_ROWS, context });
    const key = JSON.stringify([this.#inputKey, kind, view, context]);
    this.#publish({ phase: "done", results: { ...counts, ...selection, key, kind, rows } });
    return query;
  }

  /** @param {number} run @param {Engine} engine */
  #begin(run, engine) {
    const { sources, options, kind } = this.#query();
    const inputKey = JSON.stringify([sources.map(({ id }) => id), options]);
    if (inputKey !== this.#inputKey) {
      this.#inputKey = inputKey;
      this.#countsOthers = true;
      this.state.counts = {};
    }
    if (this.state.results?.kind !== kind) this.state.results = this.state.doubts = undefined;
    const phase = engine.started ? "working" : "loading";
    this.#publish({ phase, progress: undefined, slow: false, failure: undefined });
    setTimeout(() => {
      if (run === this.#run && this.state.phase !== "done") this.#publish({ slow: true });
    }, SLOW_MS);
  }

  /**
   * What can wait: the doubts, then the other tabs.
   * @param {number} run
   * @param {Query} [query]
   */
  async #follow(run, query) {
    if (!query) return;
    await new Promise((resolve) => setTimeout(resolve, TYPING_PAUSE_MS));
    let doubts;
    while (!doubts) ({ doubts } = await this.#call(run, "doubts", { kind: query.kind }));
    this.#publish({ doubts });
    for (const kind of this.#countsOthers ? query.kinds : []) {
      await this.#scan(run, kind, query).catch((error) => {
        // The open tab's results stand. The error shows if this kind's own tab is opened.
        if (error.code !== "stale" && this.#engine?.alive) return;
        if (error.code === "memory") this.#countsOthers = false; // or a retry would end the same
        throw error;
      });
    }
  }

  /**
   * Give the worker the sources that it lacks.
   * @param {number} run
   * @param {Source[]} sources
   */
  async #send(run, sources) {
    const ids = sources.map(({ id }) => id);
    for (const id of this.#sent.keys()) if (!ids.includes(id)) this.#sent.delete(id);
    await this.#call(run, "arrange", { ids });
    /** @type {State["facts"]} */
    const facts = new Map();
    for (const source of sources) {
      if (!this.#sent.has(source.id)) this.#sent.set(source.id, this.#sendOne(source));
      const fact = await this.#sent.get(source.id);
      this.#check(run);
      if (fact) facts.set(source.id, fact);
    }
    this.#publish({ facts });
  }

  /** @param {Source} source */
  async #sendOne({ id, name, content, encoding, links }) {
    const engine = this.#liveEngine();
    try {
      if (content instanceof File) {
        return await engine.call("set_file", { id, name, encoding }, content);
      }
      await engine.call("set_text", { id, name, links }, content);
    } catch (error) {
      if (!(error instanceof EngineError)) throw error;
      // One bad file does not hold up the others.
      if (error.code === "input") return error;
      if (engine === this.#engine) this.#sent.delete(id);
      throw name ? new EngineError(error.code, `${name} was not read. ${error.message}`) : error;
    }
  }

  /** @param {number} run @param {Kind} kind @param {Query} query */
  async #scan(run, kind, { options }) {
    for (;;) {
      const { progress, counts } = await this.#call(run, "scan", { kind, options: options[kind] });
      if (counts) {
        this.#publish({ counts: { ...this.state.counts, [kind]: counts }, progress: undefined });
        return counts;
      }
      if (this.state.phase === "working") this.#publish({ progress });
    }
  }

  /**
   * @template {keyof Replies} Name
   * @param {number} run
   * @param {Name} name
   * @param {object} args
   */
  async #call(run, name, args) {
    this.#check(run);
    const reply = await /** @type {Engine} */ (this.#engine).call(name, args);
    this.#check(run);
    return reply;
  }

  /** @param {number} run */
  #check(run) {
    if (run !== this.#run) throw new EngineError("stale", "");
  }

  /**
   * The loss of the worker is the whole page's concern.
   * @template T
   * @param {Promise<T>} request
   */
  async #reporting(request) {
    try {
      return await request;
    } catch (error) {
      if (this.#engine?.alive) throw error;
      this.#fail(error);
      throw new EngineError("stale", "");
    }
  }

  #liveEngine() {
    if (!this.#engine?.alive) {
      this.#sent = new Map();
      this.#engine = new Engine(this.#runtime, (downloaded) => this.#publish({ downloaded }));
    }
    return this.#engine;
  }

  /** @param {unknown} error */
  #fail(error) {
    const failure = error instanceof EngineError ? error : new EngineError("crash", String(error));
    if (failure.code === "stale") return;
    if (failure.code === "snapshot") return this.update();
    this.#run++;
    if (failure.code !== "load") this.#liveEngine();
    this.#publish({ phase: "failed", failure, counts: {}, results: undefined, doubts: undefined });
  }

  /** @param {Partial<State>} change */
  #publish(change) {
    this.#changed(Object.assign(this.state, change));
  }
}
