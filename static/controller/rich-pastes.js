// Has Python read the HTML of rich pastes, which is never rendered, for links behind words.
// The plain version is in the input from the start, so a failure here loses no text.
import { BOX_LIMIT, withBoxLineEnds } from "../changes.js";
import { asEngineError } from "../engine/errors.js";
import { t } from "../messages/index.js";
import { newId, richPastesOf, withHeld, withSource, withText } from "./edits.js";

/** @import { EngineError } from "../engine/errors.js" */
/** @import { Reply } from "../engine/requests.js" */
/** @import { Session } from "../engine/session.js" */
/** @import { Input, RichPaste, Store } from "../store.js" */

// A search waits this long, so that it seldom shows a list that is about to grow.
const PATIENCE_MS = 3000;

export class RichPastes {
  #store;
  #session;
  /** @type {Promise<void> | undefined} */
  #reading;
  /** @type {Promise<unknown> | undefined} */
  #overdue;

  /** @param {Store} store @param {Session} session */
  constructor(store, session) {
    this.#store = store;
    this.#session = session;
    store.watch(
      ({ input }) => [input],
      () => this.read(),
    );
  }

  /** The next one to read. */
  get waiting() {
    return richPastesOf(this.#store.state.input).find(({ failure }) => !failure);
  }

  /** Resolves when each has been read, or has failed. */
  read() {
    if (this.waiting) this.#reading ??= this.#readAll();
    return this.#reading;
  }

  async readOrOverdue() {
    if (!this.waiting) return;
    this.#overdue ??= new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
    await Promise.race([this.read(), this.#overdue]);
  }

  retry() {
    this.#markFailed(({ failure }) => (failure?.code === "input" ? failure : undefined));
  }

  async #readAll() {
    for (let paste; (paste = this.waiting);) {
      const { id, html } = paste;
      const plain = this.#plainOf(id);
      try {
        const reply = await this.#session.call("rich_paste", {}, JSON.stringify([html, plain]));
        // If it was edited meanwhile it is read again, and if it is gone it stays gone.
        if (plain === this.#plainOf(id)) this.#use(id, reply);
      } catch (error) {
        this.#markFailed((each) => (each.id === id ? asEngineError(error) : each.failure));
      }
    }
    this.#reading = this.#overdue = undefined;
  }

  /** @param {number} id */
  #plainOf(id) {
    const { text, pastes, held } = this.#store.state.input;
    const paste = pastes.find((each) => each.id === id);
    return paste
      ? text.slice(paste.start, paste.end)
      : held.find(({ rich }) => rich?.id === id)?.content;
  }

  /** @param {number} id @param {Reply<"rich_paste">} reply */
  #use(id, { text, links, hidden_links: hiddenLinks }) {
    const { input } = this.#store.state;
    const source = input.held.find(({ rich }) => rich?.id === id);
    const richer = source
      ? withSource(input, source.id, { content: text, links, rich: undefined })
      : withRicherPaste(input, id, withBoxLineEnds(text), links);
    this.#store.update({ input: { ...richer, hiddenLinks } });
  }

  /** @param {(paste: RichPaste) => EngineError | undefined} failureOf */
  #markFailed(failureOf) {
    const { input } = this.#store.state;
    /** @template {RichPaste} T @param {T} paste */
    const marked = (paste) => ({ ...paste, failure: failureOf(paste) });
    const held = input.held.map((each) =>
      each.rich ? { ...each, rich: marked(each.rich) } : each,
    );
    const hasHeld = held.some(({ rich }) => rich);
    this.#store.update({
      input: { ...input, pastes: input.pastes.map(marked), held: hasHeld ? held : input.held },
    });
  }
}

/**
 * Swap a paste in the box for its richer version, which is held beside the box if it is too long.
 * @param {Input} input
 * @param {number} id
 * @param {string} richer
 * @param {Input["links"]} links
 */
function withRicherPaste(input, id, richer, links) {
  const [{ start, end }] = input.pastes.filter((paste) => paste.id === id);
  const rest = { ...input, pastes: input.pastes.filter((paste) => paste.id !== id) };
  const inBox = richer.length > BOX_LIMIT ? "" : richer;
  const text = input.text.slice(0, start) + inBox + input.text.slice(end);
  const swapped = withText(rest, text, { start, end, length: inBox.length });
  if (inBox === richer) return { ...swapped, links: input.links.concat(links) };
  const source = { id: newId(), name: t("source.pasted"), content: richer, links };
  return withHeld(swapped, [...input.held, source]);
}
