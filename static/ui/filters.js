// The toolbar with its drawers, and the filters.
import { CATALOG } from "../catalog.js";
import { othersOf } from "../controller/comparing.js";
import { listOf, t } from "../messages/index.js";
import { NO_AUDIT, NO_FILTERS } from "../store.js";
import { byId, each } from "./dom.js";

/** @import { Filters } from "../store.js" */

/** @param {import("../page.js").Page} page */
export function filters({ emit, draw }) {
  /** @type {HTMLFormElement} */
  const form = byId("filters");
  /** @type {[HTMLInputElement, keyof Filters][]} */
  const fields = each("filter");
  const property = (/** @type {HTMLInputElement} */ field) =>
    field.type === "checkbox" ? "checked" : "value";
  for (const [field, name] of fields) {
    field.oninput = () => emit("filter", { [name]: field[property(field)] });
  }
  form.onsubmit = (event) => event.preventDefault();
  byId("reset-filters").onclick = () => {
    // A list to leave out has its own drawer, and stays.
    emit("filter", NO_FILTERS);
    emit("setAudit", { assets: NO_AUDIT.assets, merge: NO_AUDIT.merge });
  };
  for (const [toggle, drawer] of each("drawer"))
    toggle.onclick = () => emit("toggleDrawer", drawer);

  draw(
    ({ drawer }) => [drawer],
    (state) => {
      for (const [toggle, drawer] of each("drawer")) {
        toggle.ariaExpanded = String(drawer === state.drawer);
        byId(drawer).hidden = drawer !== state.drawer;
      }
    },
  );
  draw(
    ({ filters, kind }) => [filters, kind],
    ({ filters, kind }) => {
      for (const [field, name] of fields) {
        // Setting a field to what it holds would end the composing of a character.
        if (field[property(field)] === filters[name]) continue;
        Object.assign(field, { [property(field)]: filters[name] });
      }
      const { has_host, is_numeric } = CATALOG.kinds[kind];
      for (const [control] of each("needs-host")) control.hidden = !has_host;
      byId("copy-defanged").hidden = !has_host && !is_numeric;
      byId("network").hidden = !is_numeric;
      byId("by-value").textContent = t(is_numeric ? "filter.order.number" : "filter.order.az");
    },
  );
  draw(
    ({ search }) => [search.results, search.lacksList],
    ({ search: { results, lacksList }, audit, comparison }) => {
      const { found = 0, shown = 0, unclear = [] } = results ?? {};
      // These may leave nothing to find, and must still be within reach.
      const compares = Boolean(lacksList || (results && othersOf(comparison).length));
      const linksOnly = Boolean(results && CATALOG.kinds[results.kind].is_link && !audit.assets);
      byId("toolbar").hidden = !found && !compares && !linksOnly;
      byId("filter-toggle").classList.toggle("active", linksOnly || (shown < found && !compares));
      byId("compare-toggle").classList.toggle("active", compares);
      const words = unclear.length ? t("filter.unclear", { terms: listOf(unclear) }) : "";
      if (byId("unclear").textContent !== words) byId("unclear").textContent = words;
    },
  );
}
