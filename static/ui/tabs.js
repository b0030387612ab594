// The row of tabs: the kinds with their counts, then the companion tools.
import { TOOLS, isKind } from "../catalog.js";
import { number, t } from "../messages/index.js";
import { button, byId, element, fill } from "./dom.js";

/** @param {import("../page.js").Page} page */
export function tabs({ emit, draw, settings: { tabs: shown } }) {
  const buttons = shown.map((tab) => {
    const made = button("", () => emit("openTab", tab), isKind(tab) ? "kind" : "tool");
    Object.assign(made, { id: `tab-${tab}`, role: "tab" });
    made.setAttribute("aria-controls", panelOf(tab).id);
    made.append(element("span"));
    if (isKind(tab)) {
      // The count describes the tab, so that its name stays the same.
      made.append(element("span", { id: `count-${tab}`, className: "badge", ariaHidden: "true" }));
      made.setAttribute("aria-describedby", `count-${tab}`);
    }
    return made;
  });
  fill(byId("tabs"), ...buttons);
  byId("tabs").hidden = shown.length === 1;
  byId("tabs").onkeydown = (/** @type {KeyboardEvent} */ event) => {
    const at = buttons.findIndex((made) => made.ariaSelected === "true");
    const target = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
    if (target === undefined) return;
    event.preventDefault();
    const next = buttons.at(target % shown.length);
    next?.click();
    next?.focus();
  };

  draw(
    ({ tab }) => [tab],
    ({ tab: open }) => {
      for (const [at, tab] of shown.entries()) {
        buttons[at].ariaSelected = String(tab === open);
        buttons[at].tabIndex = tab === open ? 0 : -1;
        buttons[at].children[0].textContent = t(`tab.${tab}`);
      }
      for (const id of ["extract", ...TOOLS]) byId(id).hidden = byId(id) !== panelOf(open);
      panelOf(open).setAttribute("aria-labelledby", `tab-${open}`);
    },
  );
  draw(
    ({ search }) => [search.counts, search.results, search.slow],
    ({ search: { counts, results, slow } }) => {
      for (const kind of shown.filter(isKind)) {
        const badge = byId(`count-${kind}`);
        const found = counts[kind]?.found;
        // While someone types, an old count is dimmed and not removed, so the tabs hold still.
        badge.classList.toggle("pending", found === undefined);
        if (found !== undefined) badge.textContent = brief(found);
        else if (!results || slow) badge.textContent = "";
      }
    },
  );
}

/** @param {number} count */
function brief(count) {
  return number(count, count < 1e4 ? { useGrouping: false } : { notation: "compact" });
}

/** @param {string} tab @returns {HTMLElement} */
function panelOf(tab) {
  return byId(isKind(tab) ? "extract" : tab);
}
