// The open kind's options, from the table that the Python package defines.
import { CATALOG } from "../catalog.js";
import { language, t } from "../messages/index.js";
import { button, byId, element, fill, select } from "./dom.js";

/** @import { Option as OptionRow } from "../catalog.js" */

const regionNames = () => new Intl.DisplayNames(language(), { type: "region" });

/** @param {import("../page.js").Page} page */
export function options({ emit, draw }) {
  /** @type {Map<string, HTMLInputElement | HTMLSelectElement>} */
  const controls = new Map();

  /** @param {OptionRow} option */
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
    ({ kind, options }) => {
      controls.clear();
      const own = CATALOG.options.filter(({ defaults }) => kind in defaults);
      const folded = own.filter(({ cleaning }) => cleaning);
      // A remembered option that changes the results must not be out of sight.
      const open = folded.some(({ name, defaults }) => options[kind][name] !== defaults[kind]);
      const summary = element("summary", {}, t("options.cleaning"));
      fill(
        byId("options"),
        ...own.filter(({ cleaning }) => !cleaning).map(control),
        element("details", { open }, summary, ...folded.map(control)),
      );
    },
  );
  draw(
    ({ kind, options }) => [kind, options],
    ({ kind, options }) => {
      for (const [name, made] of controls) {
        if (made instanceof HTMLInputElement) made.checked = Boolean(options[kind][name]);
        else made.value = String(options[kind][name] ?? "");
      }
    },
  );
  draw(
    ({ search, options }) => [search.doubts?.needs_region, options.phone.region],
    ({ search, options }) => {
      const count = options.phone.region ? 0 : (search.doubts?.needs_region ?? 0);
      byId("region-hint").hidden = !count;
      if (!count) return;
      const region = suggestedRegion();
      const use = () => {
        emit("setOption", "region", region ?? null);
        controls.get("region")?.focus();
      };
      fill(
        byId("region-hint"),
        element("span", {}, t("region.hint", { count })),
        region && button(t("region.use", { region: regionNames().of(region) ?? region }), use),
      );
    },
  );
}

function regionPicker() {
  const [names, { compare }] = [regionNames(), new Intl.Collator(language())];
  const regions = CATALOG.regions
    .map((code) => /** @type {[string, string]} */ ([code, names.of(code) ?? code]))
    .sort((a, b) => compare(a[1], b[1]));
  const likely = suggestedRegion();
  const suggested = regions.find(([code]) => code === likely);
  const picker = select([["", t("region.none")], ...regions.filter((each) => each !== suggested)]);
  if (suggested) {
    picker.add(new Option(t("region.suggested", { region: suggested[1] }), suggested[0]), 1);
  }
  picker.id = "region";
  return picker;
}

/** Only ever offered: a browser's language says little about whose numbers these are. */
function suggestedRegion() {
  try {
    const { region } = new Intl.Locale(navigator.language).maximize();
    return CATALOG.regions.find((code) => code === region);
  } catch {
    return undefined;
  }
}
