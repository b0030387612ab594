// The open kind's options, from the table that the Python package defines.
import { CATALOG } from "../catalog.js";
import { t } from "../messages/index.js";
import { byId, element, fill } from "./dom.js";
import { regionPicker } from "./regions.js";

/** @import { Option } from "../catalog.js" */

/** @param {import("../page.js").Page} page */
export function options({ emit, draw }) {
  /** @type {Map<string, HTMLInputElement | HTMLSelectElement>} */
  const controls = new Map();

  /** @param {Option} option */
  function control({ name, defaults }) {
    const label = t(`option.${name}`);
    if (Object.values(defaults).includes(null)) {
      const picker = regionPicker();
      picker.onchange = () => emit("setOption", name, picker.value || null);
      controls.set(name, picker);
      return element("label", { className: "picker" }, label, picker);
    }
    const tick = element("input", { type: "checkbox" });
    tick.onchange = () => emit("setOption", name, tick.checked);
    controls.set(name, tick);
    return element("label", { className: "check" }, tick, label);
  }

  draw(
    ({ kind }) => [kind],
    ({ kind }) => {
      controls.clear();
      const own = CATALOG.options.filter(({ defaults }) => kind in defaults);
      const folded = own.filter(({ cleaning }) => cleaning);
      const summary = element("summary", {}, t("options.cleaning"));
      fill(
        byId("options"),
        ...own.filter(({ cleaning }) => !cleaning).map(control),
        element("details", {}, summary, ...folded.map(control)),
      );
    },
  );
  draw(
    ({ kind, options, search }) => [kind, options, search.results?.region_withheld],
    ({ kind, options, search }) => {
      for (const [name, made] of controls) {
        if (made instanceof HTMLInputElement) made.checked = Boolean(options[kind][name]);
        else made.value = search.results?.region_withheld ? "" : String(options[kind][name] ?? "");
      }
      // An option that changes the results must not be out of sight.
      const isChanged = (/** @type {Option} */ { name, defaults, cleaning }) =>
        cleaning && kind in defaults && options[kind][name] !== defaults[kind];
      if (CATALOG.options.some(isChanged)) byId("options").querySelector("details").open = true;
    },
  );
}
