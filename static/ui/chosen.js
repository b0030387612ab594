// The strip under the list: where the chosen result is, its repeats, and what to do with it.
import { CATALOG } from "./catalog.js";
import { button, byId, element, fill, iconButton } from "./dom.js";
import { contextLine, placeName } from "./words.js";

/** @import { Place, Row } from "../engine/replies.js" */
/** @import { Session, State } from "../engine/session.js" */

export class Chosen {
  /** @type {HTMLElement} */
  #strip = byId("chosen");
  #where = element("span", { className: "where", ariaLive: "polite" });
  #words = element("p", { translate: false });
  #session;
  #jump;
  #tools;
  #report;
  #key = "";
  /** @type {Row | undefined} */
  #row;
  #nth = 0;

  /**
   * @param {Session} session
   * @param {(place: Place) => void} jump
   * @param {import("./companions.js").Companions} tools
   * @param {(error: unknown) => void} report
   */
  constructor(session, jump, tools, report) {
    this.#session = session;
    this.#jump = jump;
    this.#tools = tools;
    this.#report = report;
  }

  /**
   * Choosing the same result again steps to its next repeat.
   * @param {Row} row
   */
  choose(row) {
    if (row.item === this.#row?.item) return this.#go(this.#nth + 1);
    this.#row = row;
    const isUrl = this.#session.state.results?.kind === "url";
    const tools = isUrl ? ["url-parser", "html-entities"] : ["html-entities"];
    const controls = element(
      "div",
      { className: "row" },
      row.count > 1 && iconButton("previous", "Previous repeat", () => this.#go(this.#nth - 1)),
      row.count > 1 && iconButton("next", "Next repeat", () => this.#go(this.#nth + 1)),
      this.#where,
      isUrl && button("Open link", () => openLink(row.value), "quiet"),
      ...this.#tools.sendButtons(tools, async () => row.value),
    );
    fill(this.#strip, controls, this.#words);
    this.#go(0);
  }

  /** @param {State} state */
  show({ results }) {
    if ((results?.key ?? "") === this.#key) return;
    this.#key = results?.key ?? "";
    this.#row = undefined;
    this.#strip.hidden = true;
  }

  /** @param {number} step */
  async #go(step) {
    const row = /** @type {Row} */ (this.#row);
    const nth = (this.#nth = (step + row.count) % row.count);
    try {
      const results = await this.#session.settled();
      if (row !== this.#row) return;
      const place = await this.#session.ask("locate", { kind: results?.kind, item: row.item, nth });
      fill(this.#where, row.count > 1 && `${nth + 1} of ${row.count} · `, placeName(place));
      fill(this.#words, contextLine(place.context));
      this.#strip.hidden = false;
      this.#jump(place);
    } catch (error) {
      this.#report(error);
    }
  }
}

/**
 * A button and not a link, so the browser has nothing to prefetch.
 * @param {string} url
 */
function openLink(url) {
  const hasScheme = CATALOG.schemes.some((scheme) => url.toLowerCase().startsWith(`${scheme}://`));
  const address = hasScheme ? url : `https://${url}`;
  window.open(address, "_blank", "noopener,noreferrer");
}
