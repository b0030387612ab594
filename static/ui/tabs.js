// The row of tabs: four kinds with their counts, then the companion tools.
import { TAB_NAMES, isKind } from "./catalog.js";
import { button, byId, element, fill } from "./dom.js";

const compact = new Intl.NumberFormat("en", { notation: "compact" });

export class Tabs {
  current = "";
  #opened;
  /** @type {Map<string, HTMLButtonElement>} */
  #buttons = new Map();

  /** @param {string[]} tabs @param {(tab: string) => void} opened */
  constructor(tabs, opened) {
    this.#opened = opened;
    for (const tab of tabs) {
      const made = button(TAB_NAMES[tab], () => this.open(tab), isKind(tab) ? "kind" : "tool");
      Object.assign(made, { id: `tab-${tab}`, role: "tab" });
      made.setAttribute("aria-controls", panelOf(tab).id);
      if (isKind(tab)) {
        // The count describes the tab, so that its name stays the same.
        made.append(
          element("span", { id: `count-${tab}`, className: "badge", ariaHidden: "true" }),
        );
        made.setAttribute("aria-describedby", `count-${tab}`);
      }
      this.#buttons.set(tab, made);
    }
    fill(byId("tabs"), ...this.#buttons.values());
    byId("tabs").hidden = tabs.length === 1;
    byId("tabs").onkeydown = (/** @type {KeyboardEvent} */ event) => {
      const at = tabs.indexOf(this.current);
      const target = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
      if (target === undefined) return;
      event.preventDefault();
      this.open(tabs.at(target % tabs.length) ?? "", { focus: true });
    };
  }

  /** @param {string} tab */
  open(tab, { focus = false } = {}) {
    this.current = tab;
    for (const [name, made] of this.#buttons) {
      made.ariaSelected = String(name === tab);
      made.tabIndex = name === tab ? 0 : -1;
    }
    for (const name in TAB_NAMES) panelOf(name).hidden = panelOf(name) !== panelOf(tab);
    panelOf(tab).setAttribute("aria-labelledby", `tab-${tab}`);
    if (focus) this.#buttons.get(tab)?.focus();
    this.#opened(tab);
  }

  /** @param {import("../engine/session.js").State} state */
  show({ counts, results, slow }) {
    for (const kind of [...this.#buttons.keys()].filter(isKind)) {
      const badge = byId(`count-${kind}`);
      const found = counts[kind]?.found;
      // While someone types, an old count is dimmed and not removed, so the tabs hold still.
      badge.classList.toggle("pending", found === undefined);
      if (found !== undefined) badge.textContent = found < 1e4 ? found : compact.format(found);
      else if (!results || slow) badge.textContent = "";
    }
  }
}

/** @param {string} tab @returns {HTMLElement} */
function panelOf(tab) {
  return byId(isKind(tab) ? "extract" : tab);
}
