// Keeps the worker's results in step with what is asked.
// The input lives in the page and not in the worker, so a lost worker loses nothing.
import { CATALOG } from "../catalog.js";
import { Engine } from "./engine.js";
import { EngineError, asEngineError } from "./errors.js";
import { SecondWorker, hasRoomForSecondWorker } from "./second-worker.js";
import { Uploads } from "./uploads.js";

/** @import { Download, Runtime } from "./protocol.js" */
/** @import { Args, CompareMode, Counts, Details, Assessment, Kind, Repairs, Options, Problem, Reply, RequestName, Selection, View } from "./requests.js" */
/** @import { Fact, Source } from "./uploads.js" */

/**
 * @typedef {object} Query
 * @property {Source[]} sources
 * @property {Kind} kind
 * @property {Kind[]} kinds all that are to be counted
 * @property {Record<Kind, Options>} options
 * @property {Record<Kind, Repairs>} repairs
 * @property {{ others: number[], compare: CompareMode }} [comparison] `others` are among the sources
 * @property {boolean} regionIsRemembered whether it was chosen for another text
 * @property {View} view
 * @property {string} [browserRegion]
 * @property {boolean} context whether rows bring their line and nearby words
 * @property {Record<Kind, string[]>} unticked
 */
/**
 * `key` is the same for two results that have the same rows. A long text's labels come later.
 * @typedef {Counts & Selection & Reply<"rows"> & { key: string, kind: Kind }} Results
 */
/**
 * @typedef {object} Search
 * @property {"waiting" | "loading" | "working" | "done" | "cancelled" | "failed"} phase
 * @property {number} [progress] of the scan, from 0 to 1
 * @property {Download} [download] of Python, unless all of it is on this device
 * @property {boolean} slow whether the work has taken long enough to show it
 * @property {Map<number, Fact>} facts how each source was read, by its id
 * @property {Partial<Record<Kind, Counts>>} counts
 * @property {boolean} [lacksList] whether a list to compare with is not whole, so nothing is listed
 * @property {Results} [results]
 * @property {Assessment} [assessment]
 * @property {Details} [details]
 * @property {EngineError} [failure]
 */
/**
 * @typedef {object} Owner
 * @property {() => Query} query what is asked for now
 * @property {() => Promise<unknown>} prepared when the sources are fit to search
 * @property {() => Search} search
 * @property {(change: Partial<Search>) => void} publish
 */
/** @typedef {{ engine: Engine, uploads: Uploads }} Python */

export const PAGE_ROWS = 100;
const SLOW_MS = 200;
const TYPING_PAUSE_MS = 120;
const NO_RESULTS = { counts: {}, results: undefined, assessment: undefined, details: undefined };

export class Session {
  #runtime;
  #owner;
  /** @type {Python | undefined} */
  #python;
  /**
   * The worker that holds the results. If it is lost, a newer one must not answer in its place.
   * @type {Engine | undefined}
   */
  #searcher;
  /**
   * It outlasts a change of tab or of view, and ends with the input or the first worker.
   * @type {SecondWorker | undefined}
   */
  #second;
  #run = 0;
  #answered = Promise.resolve();
  #awake = false;
  #announceAwake = () => {};
  /** @type {Promise<void>} */
  #woken = new Promise((resolve) => (this.#announceAwake = resolve));
  #inputKey = "";
  #countsOthers = true;
  /**
   * Copies and downloads under way. Each needs the worker to keep the input that it was asked of.
   * @type {Set<{ inputKey: string, ended: Promise<unknown> }>}
   */
  #takes = new Set();

  /** @param {Runtime} runtime @param {Owner} owner */
  constructor(runtime, owner) {
    this.#runtime = runtime;
    this.#owner = owner;
  }

  /** Start Python. Until then, everything waits. */
  wake() {
    if (this.#awake) return;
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

  /** Search again, and read again what lacked a pack. */
  retry() {
    const lacking = [...this.#owner.search().facts].filter(
      ([, fact]) => fact instanceof EngineError && fact.code === "pack",
    );
    this.#python?.uploads.forget(lacking.map(([id]) => id));
    this.#owner.publish({ facts: new Map() });
    this.update();
  }

  /** Python cannot be interrupted, so this replaces the worker, which also frees its memory. */
  cancel() {
    this.#run++;
    this.#python?.engine.stop();
    this.#live();
    this.#owner.publish({ phase: "cancelled", ...NO_RESULTS });
  }

  /** The results for the input as it is now, once there are any. */
  async settled() {
    for (let awaited; awaited !== this.#answered;) await (awaited = this.#answered);
    return this.#owner.search().results;
  }

  /**
   * A request about the results on show. It fails as "stale" if they change meanwhile.
   * @template {RequestName} Name
   * @param {Name} name
   * @param {Args<Name>} args
   */
  async ask(name, args) {
    if (this.#owner.search().phase !== "done") throw new EngineError("stale");
    const run = this.#run;
    try {
      return await this.#call(run, name, args);
    } catch (error) {
      if (run === this.#run && this.#searcher?.alive) throw error;
      if (run === this.#run) this.#fail(error); // the loss of the worker is the page's concern
      throw new EngineError("stale");
    }
  }

  /**
   * A request about a query, which is answered whatever the page goes on to show.
   * @template {RequestName} Name
   * @param {Query} query its `kinds` are scanned first
   * @param {Name} name
   * @param {Args<Name>} args
   * @param {Promise<unknown>} [needed] a request whose failure ends this one too
   * @param {Blob} [content]
   * @returns {Promise<Reply<Name>>}
   */
  take(query, name, args, needed, content) {
    const earlier = Promise.all([needed, ...[...this.#takes].map(({ ended }) => ended)]);
    const reply = earlier.then(async () => {
      const { engine, uploads } = await this.#ready();
      if (lacksList(query, await uploads.send(query.sources, () => {}))) {
        throw new EngineError("input", { code: "list_unread" });
      }
      for (const kind of query.kinds) {
        while (!(await engine.call("scan", scanOf(kind, query))).counts);
      }
      return engine.call(name, args, content);
    });
    const ended = reply.catch(() => {}).then(() => this.#takes.delete(take));
    /** @type {{ inputKey: string, ended: Promise<unknown> }} */
    const take = { inputKey: keyOfInput(query), ended };
    this.#takes.add(take);
    return reply;
  }

  /**
   * What an export leaves out and holds. Call it along with the export. A long one is given up
   * when the input changes, so that it holds no new search back.
   * @param {Query} query
   * @param {Promise<unknown>} exported
   */
  async account(query, exported) {
    const { kinds, view, unticked, sources, comparison } = query;
    let account;
    do ({ account } = await this.take(query, "account", { kinds, view, unticked }, exported));
    while (!account && keyOfInput(query) === this.#inputKey);
    const { facts } = this.#owner.search();
    const others = new Set(comparison?.others);
    const files = sources.filter((each) => !others.has(each.id) && isPartial(each, facts)).length;
    return account && { ...account, files };
  }

  /**
   * A request that needs no search. It outlasts the replacing of the worker.
   * @template {RequestName} Name
   * @param {Name} name
   * @param {Args<Name>} args
   * @param {string | Blob} [text]
   */
  async call(name, args, text) {
    for (;;) {
      const { engine } = await this.#ready();
      try {
        return await engine.call(name, args, text);
      } catch (error) {
        if (engine.alive || asEngineError(error).code !== "stale") throw error;
      }
    }
  }

  /**
   * What the user waits for: the counts and first rows of the open tab.
   * @param {number} run
   */
  async #answer(run) {
    this.#begin(run);
    await this.#ready();
    this.#check(run);
    this.#owner.publish({ phase: "working", progress: undefined });
    await this.#owner.prepared();
    const query = this.#owner.query();
    for (const { inputKey, ended } of this.#takes) if (inputKey !== keyOfInput(query)) await ended;
    const { engine, uploads } = await this.#ready();
    this.#check(run);
    this.#searcher = engine;

    const facts = await uploads.send(query.sources, () => this.#check(run));
    this.#owner.publish({ facts });
    const read = query.sources.filter(({ id }) => !(facts.get(id) instanceof EngineError));
    if (!read.length || lacksList(query, facts)) {
      this.#owner.publish({ phase: "done", ...NO_RESULTS, lacksList: lacksList(query, facts) });
      return undefined;
    }

    const { kind, view, context } = query;
    await this.#shareOut(run, query);
    const counts = await this.#scan(run, kind, query);
    const unticked = query.unticked[kind];
    const selection = await this.#call(run, "select", { kind, view, unticked });
    const rows = await this.#firstRows(run, query);
    const key = JSON.stringify([this.#inputKey, read.length, kind, view, context]);
    this.#owner.publish({
      phase: "done",
      lacksList: false,
      results: { ...counts, ...selection, ...rows, key, kind },
    });
    return query;
  }

  /** @param {number} run @param {Query} query */
  #firstRows(run, { kind, context }) {
    return this.#call(run, "rows", { kind, start: 0, stop: PAGE_ROWS, context });
  }

  /** @param {number} run */
  #begin(run) {
    const query = this.#owner.query();
    const { counts, results, facts, phase, slow } = this.#owner.search();
    const isNew = keyOfInput(query) !== this.#inputKey;
    this.#inputKey = keyOfInput(query);
    this.#countsOthers ||= isNew;
    if (isNew) this.#dropSecond();
    this.#owner.publish({
      ...(results?.kind === query.kind && query.sources.length ? {} : NO_RESULTS),
      counts: isNew ? {} : counts,
      facts: query.sources.length ? facts : new Map(),
      phase: this.#live().engine.started ? "working" : "loading",
      progress: undefined,
      slow: slow && phase === "working", // or an outdated list would show again for a moment
      failure: undefined,
    });
    setTimeout(() => this.#lag(run, query), SLOW_MS);
  }

  /**
   * Show that a run is slow. If a file that was taken away is what holds it up, stop reading that.
   * @param {number} run
   * @param {Query} query
   */
  #lag(run, { sources }) {
    if (run !== this.#run || this.#owner.search().phase === "done") return;
    this.#owner.publish({ slow: true });
    const current = this.#python?.engine.current;
    if (!current?.name.startsWith("set_file")) return;
    /** @type {{ id: number }[]} */
    const files = current.args.files ?? [current.args];
    if (files.every((file) => sources.some(({ id }) => id === file.id))) return;
    this.#python?.engine.stop();
    this.update();
  }

  /**
   * What can wait: the assessment, the details, then the other tabs.
   * @param {number} run
   * @param {Query} [query]
   */
  async #follow(run, query) {
    if (!query) return;
    await new Promise((resolve) => setTimeout(resolve, TYPING_PAUSE_MS));
    const args = { kind: query.kind, browser_region: query.browserRegion };
    let assessment;
    while (!assessment) ({ assessment } = await this.#call(run, "assessment", args));
    this.#owner.publish({ assessment });
    let details;
    while (!details) ({ details } = await this.#call(run, "details", { kind: query.kind }));
    this.#owner.publish({ details });
    const { results } = this.#owner.search();
    if (results && !results.labelled) {
      this.#owner.publish({ results: { ...results, ...(await this.#firstRows(run, query)) } });
    }
    for (const kind of this.#countsOthers ? query.kinds : []) {
      this.#check(run);
      const released = this.#second?.release(kind);
      if (!this.#owner.search().counts[kind]) await released;
      await this.#scan(run, kind, query).catch((error) => {
        // The open tab's results stand. The error shows if this kind's own tab is opened.
        if (error.code === "pack") return;
        if (error.code !== "stale") this.#countsOthers = false; // or a retry would end the same
        throw error;
      });
    }
  }

  /**
   * Start a second worker on the other tabs, if that pays.
   * @param {number} run
   * @param {Query} query
   */
  async #shareOut(run, query) {
    if (this.#second || !this.#countsOthers || !hasRoomForSecondWorker()) return;
    const others = query.kinds.filter((kind) => kind !== query.kind);
    const { kinds } = await this.#call(run, "kinds_to_share", { kinds: others });
    if (!kinds.length) return;
    const first = /** @type {Engine} */ (this.#searcher);
    const scans = kinds.map((kind) => scanOf(kind, query));
    this.#second = new SecondWorker(this.#runtime, first, query.sources, scans);
  }

  #dropSecond() {
    this.#second?.stop();
    this.#second = undefined;
  }

  /** @param {number} run @param {Kind} kind @param {Query} query */
  async #scan(run, kind, query) {
    for (;;) {
      const { progress, counts } = await this.#call(run, "scan", scanOf(kind, query));
      const search = this.#owner.search();
      if (counts) {
        this.#owner.publish({ counts: { ...search.counts, [kind]: counts }, progress: undefined });
        return counts;
      }
      if (search.phase === "working") this.#owner.publish({ progress });
    }
  }

  /**
   * @template {RequestName} Name
   * @param {number} run
   * @param {Name} name
   * @param {Args<Name>} args
   */
  async #call(run, name, args) {
    this.#check(run);
    const reply = await /** @type {Engine} */ (this.#searcher).call(name, args);
    this.#check(run);
    return reply;
  }

  /** @param {number} run */
  #check(run) {
    if (run !== this.#run) throw new EngineError("stale");
  }

  /** A worker that has started, by a cold start if its snapshot is bad. */
  async #ready() {
    await this.#woken;
    for (;;) {
      const python = this.#live();
      try {
        await python.engine.ready;
        return python;
      } catch (error) {
        if (!["snapshot", "stale"].includes(asEngineError(error).code)) throw error;
      }
    }
  }

  #live() {
    if (!this.#python?.engine.alive) {
      this.#dropSecond();
      const engine = new Engine(this.#runtime, (download) => this.#owner.publish({ download }));
      this.#python = { engine, uploads: new Uploads(engine) };
    }
    return this.#python;
  }

  /** @param {unknown} error */
  #fail(error) {
    const failure = asEngineError(error);
    if (failure.code === "stale") return;
    this.#run++;
    if (failure.code !== "load") this.#live();
    this.#owner.publish({ phase: "failed", failure, ...NO_RESULTS });
  }
}

/**
 * Whether any part of a list to compare with is unread.
 * @param {Query} query
 * @param {Map<number, Fact>} facts
 */
function lacksList({ sources, comparison }, facts) {
  const others = new Set(comparison?.others);
  return sources.some((source) => others.has(source.id) && isPartial(source, facts));
}

/**
 * Whether any part of a source is unread. A picture in a folder is no such part.
 * @param {Source} source
 * @param {Map<number, Fact>} facts
 */
function isPartial({ id, folder }, facts) {
  /** @param {Problem} [problem] */
  const isHarmful = (problem) => !CATALOG.harmless.includes(problem?.code ?? "");
  const fact = facts.get(id);
  if (fact instanceof EngineError) return !folder || isHarmful(fact.problem);
  return fact?.warnings.some(isHarmful);
}

/** @param {Kind} kind @param {Query} query */
function scanOf(kind, { options, repairs, comparison, regionIsRemembered }) {
  const region_is_remembered = regionIsRemembered && Boolean(options[kind].region);
  return {
    kind,
    options: options[kind],
    repairs: repairs[kind],
    ...comparison,
    region_is_remembered,
  };
}

/** The same for two queries that need the same scans. @param {Query} query */
function keyOfInput({ sources, options, repairs, comparison, regionIsRemembered }) {
  const ids = sources.map(({ id }) => id);
  return JSON.stringify([ids, options, repairs, comparison, regionIsRemembered]);
}
