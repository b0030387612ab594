// What the user has entered: the box, files, and pastes too large for the box.
import { EngineError } from "../engine/engine.js";
import { CATALOG } from "./catalog.js";
import { byId } from "./dom.js";
import { SAMPLE } from "./sample.js";
import { fileSize, plural } from "./words.js";

/** @import { PastedLink } from "../engine/replies.js" */
/** @import { Source } from "../engine/session.js" */
/**
 * @typedef {object} Listeners
 * @property {() => void} changed
 * @property {() => void} cleared
 * @property {(message: string) => void} warn
 * @property {import("../engine/session.js").Session["prepare"]} prepare
 */

// With more than this, a browser's text box makes the whole tab sluggish.
export const BOX_LIMIT = 500_000;

export class Input {
  /** @type {HTMLTextAreaElement} */
  box = byId("text");
  /**
   * Files and large pastes, in order.
   * @type {Source[]}
   */
  held = [];
  /** @type {Source | undefined} */
  #typed;
  /**
   * The links of the rich pastes in the box.
   * @type {PastedLink[]}
   */
  #links = [];
  #lastId = 0;
  #clears = 0;
  #listeners;

  /** @param {Listeners} listeners */
  constructor(listeners) {
    this.#listeners = listeners;
    this.box.addEventListener("input", () => this.#edited());
    this.box.addEventListener("paste", (event) => this.#paste(event));
    byId("clear").onclick = () => this.#clear();
    byId("sample").onclick = () => {
      // Added, not swapped in, so that a stray click costs nobody their text.
      const { value } = this.box;
      if (!value.includes(SAMPLE)) this.box.value = value ? `${value}\n\n${SAMPLE}` : SAMPLE;
      this.#edited();
    };
  }

  /** The box's text as a source, unless it is empty. */
  get typed() {
    const { value } = this.box;
    if (!this.#typed && value) this.#typed = { ...this.#source("", value), links: this.#links };
    return this.#typed;
  }

  get sources() {
    return this.typed ? [this.typed, ...this.held] : this.held;
  }

  /** @param {Iterable<File>} files */
  addFiles(files) {
    for (const file of files) {
      if (this.#fits(file.name, file.size)) this.held.push(this.#source(file.name, file));
    }
    this.#listeners.changed();
  }

  /**
   * Put a changed source in the place of a held one, or remove it.
   * @param {Source} source
   * @param {Partial<Source>} [change]
   */
  replace(source, change) {
    const next = change ? [{ ...source, ...change, id: ++this.#lastId }] : [];
    this.held = this.held.flatMap((other) => (other === source ? next : [other]));
    this.#listeners.changed();
  }

  /** @param {string} name @param {string | File} content @returns {Source} */
  #source(name, content) {
    return { id: ++this.#lastId, name, content };
  }

  #edited() {
    this.#typed = undefined;
    if (!this.box.value) {
      byId("paste-note").textContent = "";
      this.#links = [];
    }
    this.#listeners.changed();
  }

  #clear() {
    this.#clears++;
    this.box.value = "";
    this.held = [];
    this.#listeners.cleared();
    this.#edited();
    this.box.focus();
  }

  /** @param {string} name @param {number} size */
  #fits(name, size) {
    if (size <= CATALOG.limit) return true;
    this.#listeners.warn(
      `${name} is too large: it has ${fileSize(size)}, and the page’s limit is ` +
        `${fileSize(CATALOG.limit)}. The linksift command reads larger files.`,
    );
    return false;
  }

  /** @param {ClipboardEvent} event */
  #paste(event) {
    if (!event.clipboardData) return;
    const text = event.clipboardData.getData("text/plain");
    const html = event.clipboardData.getData("text/html");
    if (!text && !html) return;
    byId("paste-note").textContent = "";

    if (text.length > BOX_LIMIT) {
      event.preventDefault();
      if (!this.#fits("The pasted text", text.length)) return;
      this.box.setRangeText(""); // like any paste, it replaces what is selected
      this.#typed = undefined;
      const source = this.#hold(text);
      if (!html) return;
      this.#revealLinks(html, text, (content, links) => this.replace(source, { content, links }));
    } else if (html) {
      // The browser pastes the plain version now, so nothing waits for Python.
      const start = this.box.selectionStart;
      const plain = text.replace(/\r\n?/g, "\n");
      this.#revealLinks(html, plain, (richer, links) => this.#swap(start, plain, richer, links));
    }
  }

  /** @param {string} text @param {PastedLink[]} [links] */
  #hold(text, links) {
    const source = { ...this.#source("Pasted text", text), links };
    this.held.push(source);
    this.#listeners.changed();
    return source;
  }

  /**
   * Have Python read the clipboard's HTML, which is never rendered, for links behind words.
   * @param {string} html
   * @param {string} plain
   * @param {(text: string, links: PastedLink[]) => void} use
   */
  #revealLinks(html, plain, use) {
    const clears = this.#clears;
    let handled = false;
    this.#listeners.prepare(async (engine) => {
      if (clears !== this.#clears) return;
      try {
        const reply = await engine.call("rich_paste", {}, JSON.stringify([html, plain]));
        if (handled || clears !== this.#clears) return;
        handled = true;
        if (reply.text !== plain || reply.links.length) use(reply.text, reply.links);
        if (!reply.hidden_links) return;
        const links = plural(reply.hidden_links, "link was", "links were");
        byId("paste-note").textContent =
          `${links} hidden behind words, and written out after them.`;
      } catch (error) {
        if (!(error instanceof EngineError && error.code === "input")) throw error;
        this.#listeners.warn(`${error.message}. Links behind its words may be missing.`);
      }
    });
  }

  /**
   * Swap a paste for its richer version.
   * @param {number} start
   * @param {string} plain
   * @param {string} richer
   * @param {PastedLink[]} links
   */
  #swap(start, plain, richer, links) {
    this.#links = this.#links.concat(links);
    if (richer === plain) return this.#edited();
    const { value } = this.box;
    const at = value.startsWith(plain, start) ? start : value.indexOf(plain);
    // If it was edited meanwhile, the edit stays and the richer version goes beside the box.
    if (at < 0) return void (value && this.#hold(richer, links));
    const tooLong = richer.length > BOX_LIMIT;
    const caretFollows = this.box.selectionStart === at + plain.length;
    const text = tooLong ? "" : richer;
    this.box.setRangeText(text, at, at + plain.length, caretFollows ? "end" : "preserve");
    this.#edited();
    if (tooLong) this.#hold(richer, links);
  }
}
