// The three companion tools, and sending a result or the list to one of them.
import { TAB_NAMES } from "./catalog.js";
import { button } from "./dom.js";
import { BOX_LIMIT } from "./input.js";
import { duplicateLinesTool, entitiesTool } from "./text-tools.js";
import { urlParserTool } from "./url-parser.js";

/** @typedef {{ field: HTMLInputElement | HTMLTextAreaElement, run: () => Promise<void> }} Tool */

export class Companions {
  /** @type {Record<string, Tool>} */
  #tools;
  #shown;
  #open;
  #alerts;

  /**
   * @param {import("../engine/session.js").Session} session
   * @param {string[]} shown the tabs
   * @param {(tab: string) => void} open
   * @param {import("./alerts.js").Alerts} alerts
   */
  constructor(session, shown, open, alerts) {
    this.#shown = shown;
    this.#open = open;
    this.#alerts = alerts;
    this.#tools = {
      "url-parser": urlParserTool(session),
      "duplicate-lines": duplicateLinesTool(session),
      "html-entities": entitiesTool(session),
    };
    for (const [tab, { field }] of Object.entries(this.#tools)) {
      field.closest("section")?.addEventListener("input", () => this.run(tab));
    }
  }

  /**
   * Bring a tool's output up to date.
   * @param {string} tab
   */
  run(tab) {
    this.#tools[tab]?.run().catch(this.#alerts.report);
  }

  /**
   * Buttons for those of the tools that are shown.
   * @param {string[]} tabs
   * @param {() => Promise<string>} text
   */
  sendButtons(tabs, text) {
    const send = (/** @type {string} */ tab) =>
      text().then((sent) => this.#send(tab, sent), this.#alerts.report);
    return tabs
      .filter((tab) => this.#shown.includes(tab))
      .map((tab) => button(`To ${TAB_NAMES[tab]}`, () => send(tab), "quiet"));
  }

  /** @param {string} tab @param {string} text */
  #send(tab, text) {
    if (text.length > BOX_LIMIT) {
      return this.#alerts.warn(
        "The list is too long for a text box. Filter it first, or download it.",
      );
    }
    const { field } = this.#tools[tab];
    field.value = text;
    this.#open(tab);
    field.focus();
  }
}
