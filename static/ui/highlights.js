// Shows matches in their source: behind the text in the box, or in an excerpt for anything else.
import { ignoreStale } from "../engine/session.js";
import { byId, element, fill, iconButton } from "./dom.js";
import { placeName } from "./words.js";

/** @import { Excerpt, Place } from "../engine/replies.js" */
/** @import { Session, Source, State } from "../engine/session.js" */

// Past these, laying the text out a second time would slow typing down.
const MOST_CHARACTERS = 150_000;
const MOST_MARKS = 3000;
const EXCERPT_LENGTH = 4000;

export class Highlights {
  /** @type {HTMLElement} */
  #layer = byId("highlights");
  /** @type {HTMLElement} */
  #excerpt = byId("excerpt");
  #input;
  #session;
  #key = "";
  #timer = 0;

  /** @param {import("./input.js").Input} input @param {Session} session */
  constructor(input, session) {
    this.#input = input;
    this.#session = session;
    input.box.addEventListener("scroll", () => (this.#layer.scrollTop = input.box.scrollTop));
  }

  /** @param {State} state */
  show({ phase, results, slow }) {
    if (phase === "working" && !slow) return; // new marks are a moment away
    const key = phase === "done" && results ? results.key : "";
    if (key === this.#key) return;
    this.#key = key;
    this.#excerpt.hidden = true;
    clearTimeout(this.#timer);
    if (!key) return fill(this.#layer);
    // The results are painted first.
    this.#timer = setTimeout(() => this.#markBox().catch(this.#forget), 30);
  }

  /**
   * Go to one match.
   * @param {Place} place
   */
  jump(place) {
    const { box, typed } = this.#input;
    this.#layer.querySelector(".current")?.classList.remove("current");
    const inBox = place.source === typed?.id;
    if (inBox) box.setSelectionRange(place.start, place.end);
    const mark = inBox && this.#layer.querySelector(`[data-start="${place.start}"]`);
    if (mark instanceof HTMLElement) {
      this.#excerpt.hidden = true;
      reveal(mark, box);
    } else {
      this.#showExcerpt(placeName(place), place.excerpt, place.excerpt_start);
    }
  }

  /**
   * Show how a file or a large paste starts.
   * @param {Source} source
   */
  async preview(source) {
    const results = await this.#session.settled();
    if (!results) return;
    const args = { kind: results.kind, id: source.id, length: EXCERPT_LENGTH };
    const excerpt = await this.#session.ask("excerpt", args);
    this.#showExcerpt(excerpt.partial ? `The start of ${source.name}` : source.name, excerpt);
  }

  /** @param {unknown} error */
  #forget = (error) => {
    this.#key = "";
    ignoreStale(error);
  };

  async #markBox() {
    const { box, typed } = this.#input;
    const kind = this.#session.state.results?.kind;
    if (!typed || box.textLength > MOST_CHARACTERS) return fill(this.#layer);
    const args = { kind, id: typed.id, length: MOST_CHARACTERS };
    const excerpt = await this.#session.ask("excerpt", args);
    // A box shows an empty last line, which another element needs a character for.
    fill(this.#layer, marked({ ...excerpt, marks: excerpt.marks.slice(0, MOST_MARKS) }), "\u200b");
    this.#layer.scrollTop = box.scrollTop;
  }

  /** @param {string} title @param {Excerpt} excerpt @param {number} [start] of the current match */
  #showExcerpt(title, excerpt, start) {
    const text = element(
      "pre",
      { tabIndex: 0, role: "group", ariaLabel: "Excerpt", translate: false },
      marked(excerpt),
    );
    const close = iconButton("close", "Close the excerpt", () => {
      this.#excerpt.hidden = true;
      this.#input.box.focus();
    });
    fill(
      this.#excerpt,
      element("div", { className: "row" }, element("span", {}, title), close),
      text,
    );
    this.#excerpt.hidden = false;
    const mark = text.querySelector(`[data-start="${start}"]`);
    if (mark instanceof HTMLElement) reveal(mark, text);
  }
}

/** @param {Excerpt} excerpt */
function marked({ text, marks }) {
  const parts = document.createDocumentFragment();
  let done = 0;
  for (const [, start, end] of marks) {
    const mark = element("mark", {}, text.slice(start, end));
    mark.dataset.start = String(start);
    parts.append(text.slice(done, start), mark);
    done = end;
  }
  parts.append(text.slice(done));
  return parts;
}

/**
 * Scroll only the text, never the page.
 * @param {HTMLElement} mark
 * @param {HTMLElement} scroller
 */
function reveal(mark, scroller) {
  mark.classList.add("current");
  scroller.scrollTop = mark.offsetTop - scroller.clientHeight / 3;
}
