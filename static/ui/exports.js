// Copy All, and the drawer with the other ways to take the list away.
import { TAB_NAMES } from "./catalog.js";
import { asText, copy, copyWhenReady } from "./clipboard.js";
import { button, byId, checkbox, element, fill, icon } from "./dom.js";
import { download } from "./download.js";
import { toast, toastDuring } from "./toast.js";
import { plural } from "./words.js";

/** @import { Query, Session, State } from "../engine/session.js" */

const QUICK_ROWS = 20_000;

export class Exports {
  /** @type {HTMLButtonElement} */
  #copyAll = byId("copy-all");
  #session;
  #query;
  #everyKind = false;

  /**
   * @param {Session} session
   * @param {() => Query} query
   * @param {import("./companions.js").Companions} tools
   * @param {(error: unknown) => void} report
   */
  constructor(session, query, tools, report) {
    this.#session = session;
    this.#query = query;
    this.#copyAll.onclick = () => this.#copy("lines").catch(report);

    /** @param {string} title @param {import("./dom.js").Child[]} controls */
    const group = (title, ...controls) =>
      element(
        "div",
        { className: "row", role: "group", ariaLabel: title },
        element("span", {}, title),
        ...controls,
      );
    const saves = ["txt", "csv", "json", "xlsx"].map((format) =>
      button(format.toUpperCase(), () => this.#download(format).catch(report)),
    );
    const list = async () => asText((await this.#export("lines"))?.data);
    const sends = tools.sendButtons(["duplicate-lines", "html-entities"], list);
    fill(
      byId("export"),
      group(
        "Copy",
        button("Joined by commas", () => this.#copy("commas").catch(report)),
        button("Joined by semicolons", () => this.#copy("semicolons").catch(report)),
      ),
      group(
        "Download",
        ...saves,
        query().kinds.length > 1 && checkbox("All kinds", false, (on) => (this.#everyKind = on)),
      ),
      sends.length > 0 && group("Send", ...sends),
    );
  }

  /** @param {State} state */
  show({ phase, results }) {
    const nothing = !results || results.shown === results.unticked;
    this.#copyAll.disabled = nothing && phase !== "working";
  }

  /** @param {string} format */
  async #copy(format) {
    const { phase, results, slow } = this.#session.state;
    const exporting = this.#export(format);
    const mayTakeLong = !results || results.shown > QUICK_ROWS || (slow && phase === "working");
    const claimed = mayTakeLong && (await copyWhenReady(exporting.then(dataOf)));
    const list = await exporting;
    if (!list?.count) return;
    const feedback = `Copied ${plural(list.count, "result")}`;
    if (claimed) toast(feedback);
    else if (!(await copy(asText(list.data), feedback))) return;
    const showIcon = (/** @type {string} */ name) =>
      this.#copyAll.firstElementChild?.replaceWith(icon(name));
    showIcon("check");
    setTimeout(showIcon, 1500, "copy");
  }

  /** @param {string} format */
  async #download(format) {
    const everyKind = this.#everyKind;
    const file = await this.#export(format, everyKind);
    const name = everyKind ? "all" : TAB_NAMES[this.#query().kind].toLowerCase();
    if (file) download(new Blob([file.data]), `linksift-${name}.${format}`);
  }

  /**
   * What is shown and ticked, for the text as it is now.
   * @param {string} format
   */
  async #export(format, everyKind = false) {
    if (!(await this.#session.settled())) return undefined;
    const { kind, kinds, view, unticked } = this.#query();
    const wanted = everyKind ? kinds : [kind];
    const exporting = this.#session
      .scanAll(wanted)
      .then(() => this.#session.ask("export", { format, kinds: wanted, view, unticked }));
    return toastDuring("Preparing the list…", exporting);
  }
}

/**
 * An empty list must leave the clipboard as it is.
 * @param {{ count: number, data: Uint8Array<ArrayBuffer> }} [list]
 */
function dataOf(list) {
  if (!list?.count) throw new Error("nothing to copy");
  return list.data;
}
