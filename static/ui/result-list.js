// The results, each with its tick, count, notes and copy button.
import { PAGE_ROWS } from "../engine/session.js";
import { byKind } from "./catalog.js";
import { copy } from "./clipboard.js";
import { button, byId, element, icon, iconButton } from "./dom.js";
import { VirtualList } from "./virtual-list.js";
import { contextLine, placeName, shortened } from "./words.js";

/** @import { Kind, Row } from "../engine/replies.js" */
/** @import { Session, State } from "../engine/session.js" */

export class ResultList {
  /**
   * By value, so that a tick outlasts edits to the text.
   * @type {Record<Kind, Set<string>>}
   */
  unticked = byKind(() => new Set());
  #session;
  #choose;
  #report;
  /** @type {VirtualList<Row>} */
  #list = new VirtualList(byId("results"), "Results", PAGE_ROWS, (row) => this.#draw(row));
  #key = "";
  /** @type {Kind} */
  #kind = "url";
  #chosen = -1;

  /**
   * @param {Session} session
   * @param {(row: Row) => void} choose
   * @param {(error: unknown) => void} report
   */
  constructor(session, choose, report) {
    this.#session = session;
    this.#choose = choose;
    this.#report = report;
  }

  tickAll() {
    this.unticked = byKind(() => new Set());
  }

  scrollToTop() {
    byId("results").scrollTop = 0;
  }

  /** @param {State} state */
  show({ phase, results }) {
    byId("results").hidden = !results?.shown;
    if ((results?.key ?? "") === this.#key) {
      if (phase === "done") this.#list.refresh(); // a page may have been refused while busy
      return;
    }
    this.#key = results?.key ?? "";
    this.#chosen = -1;
    const kind = (this.#kind = results?.kind ?? this.#kind);
    const context = Boolean(results?.rows[0]?.place);
    this.#list.reset(results?.shown ?? 0, results?.rows ?? [], (start, stop) =>
      this.#session.ask("rows", { kind, start, stop, context }).then(
        ({ rows }) => rows,
        (error) => void this.#report(error),
      ),
    );
  }

  /** @param {Row} row */
  #draw(row) {
    const { value, count, notes, original, group, place } = row;
    const shown = shortened(value);
    const unticked = this.unticked[this.#kind];
    const tick = element("input", {
      type: "checkbox",
      checked: !unticked.has(value),
      ariaLabel: `Include: ${shown}`,
    });
    tick.onchange = () => {
      if (tick.checked) unticked.delete(value);
      else unticked.add(value);
      this.#session.update();
    };
    const choose = button(shown, () => this.#select(row, choose), "value");
    if (row.item === this.#chosen) choose.ariaCurrent = "true";
    const copyOne = iconButton("copy", `Copy: ${shown}`, () => copy(value, "Copied 1 result"));
    const times = element("span", { className: count > 1 ? "count many" : "count" }, `×${count}`);
    return element(
      "li",
      {},
      group && element("div", { className: "group" }, group),
      element("div", { className: "result" }, tick, choose, times, copyOne),
      ...notes.map((note) => element("p", { className: "doubt" }, icon("flag"), note)),
      original && element("p", {}, "Was ", element("code", {}, shortened(original))),
      place && element("p", {}, `${placeName(place)}: `, contextLine(place.context)),
    );
  }

  /** @param {Row} row @param {HTMLElement} pressed */
  #select(row, pressed) {
    byId("results").querySelector("[aria-current]")?.removeAttribute("aria-current");
    pressed.ariaCurrent = "true";
    this.#chosen = row.item;
    this.#choose(row);
  }
}
