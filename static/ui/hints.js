// A line above the list for each thing that the text holds and the list lacks, with its button.
// A base and a comparison change the list, so each has a line too.
import { CATALOG } from "../catalog.js";
import { othersOf } from "../controller/comparing.js";
import { EMBEDDED } from "../frame.js";
import { t } from "../messages/index.js";
import { button, byId, element, fill, select } from "./dom.js";
import { regionName } from "./regions.js";
import { shortened } from "./words.js";

/** @param {import("../page.js").Page} page */
export function hints({ emit, draw }) {
  /** @param {string} key @param {number | undefined} count @param {import("./dom.js").Child[]} rest */
  const line = (key, count, ...rest) =>
    count
      ? element("p", { className: "note" }, element("span", {}, t(key, { count })), ...rest)
      : null;
  /** @param {string} key @param {string} option */
  const turnOn = (key, option) => button(t(key), () => emit("setOption", option, true));

  /** @param {string} key */
  function askBase(key) {
    return button(t(key), () => emit("askBase", true));
  }

  function openPicker() {
    byId("region").focus();
    if (!EMBEDDED) byId("region").showPicker?.(); // another site's frame may not
  }

  /** @param {import("../store.js").State} state */
  function regionLine({ search: { results, assessment }, options }) {
    const withheld = results?.region_withheld ? String(options[results.kind].region) : undefined;
    const offers = [...new Set([assessment?.hints.region, withheld])].map(
      (code) =>
        code &&
        button(t("region.use", { region: regionName(code) }), () =>
          emit("setOption", "region", code),
        ),
    );
    const buttons = [...offers, button(t("region.choose"), openPicker)];
    if (!withheld) return line("region.hint", assessment?.hints.national, ...buttons);
    const words = element("span", {}, t("region.withheld", { region: regionName(withheld) }));
    return element("p", { className: "note question" }, words, ...buttons);
  }

  /** @param {import("../store.js").State} state */
  function relativeLine({ search: { details }, audit }) {
    if (audit.base) return null;
    const stated = !details?.base_in_use && details?.base;
    const hint = line(
      "hint.relative",
      details?.relative,
      stated && button(t("base.use"), () => emit("setAudit", { base: stated })),
      askBase("base.enter"),
    );
    if (stated) hint?.firstElementChild?.append(` ${t("base.stated")} `, address(stated));
    return hint;
  }

  /** @param {import("../store.js").State} state */
  function baseLine({ search: { results, details }, audit, filters, kind }) {
    const base = audit.base ?? details?.base_in_use;
    if (!base || !CATALOG.kinds[kind].is_link || !results) return null;
    const scope = select(
      ["all", "internal", "outside"].map((each) => [each, t(`base.scope.${each}`)]),
    );
    Object.assign(scope, { ariaLabel: t("base.show"), value: filters.scope });
    scope.onchange = () => emit("filter", { scope: scope.value });
    const words = element("span", {}, `${t("base.is")} `, address(base));
    return element("p", { className: "note" }, words, scope, askBase("base.change"));
  }

  /** @param {import("../store.js").State} state */
  function bareLine({ search: { details } }) {
    const hint = line("hint.bare", details?.bare, turnOn("hint.list_bare", "bare"));
    hint?.firstElementChild?.append(" ", address(details?.bare_example ?? ""));
    return hint;
  }

  draw(
    ({ search: { details } }) => [details?.bare, details?.bare_example],
    (state) => fill(byId("bare-hint"), bareLine(state)),
  );
  draw(
    ({ search: { results, details }, audit, kind }) => [
      Boolean(results),
      details?.relative,
      details?.base,
      details?.base_in_use,
      audit.base,
      kind,
    ],
    (state) => fill(byId("base-hint"), baseLine(state), relativeLine(state)),
  );
  draw(
    ({ filters }) => [filters.scope],
    ({ filters }) =>
      Object.assign(byId("base-hint").querySelector("select") ?? {}, { value: filters.scope }),
  );
  draw(
    ({ search, comparison }) => [search.details, comparison],
    ({ search: { details }, comparison }) => {
      const { found = 0, unread = 0 } = details?.other ?? {};
      const words = [t(`compare.hint.${comparison.mode}`, { count: found })];
      if (unread) words.push(t("compare.unread", { count: unread }));
      const hint = element("p", { className: unread ? "note warning" : "note" }, words.join(" "));
      fill(byId("compare-hint"), othersOf(comparison).length > 0 && details && hint);
    },
  );
  draw(
    ({ search }) => [JSON.stringify(search.assessment?.hints), search.results?.region_withheld],
    (state) => {
      const { defanged, other_schemes, wrapped } = state.search.assessment?.hints ?? {};
      fill(
        byId("hints"),
        line(
          "hint.defanged",
          defanged,
          button(t("live.all"), () => emit("makeAllLive")),
        ),
        regionLine(state),
        line("hint.other_schemes", other_schemes, turnOn("hint.list_them", "any_scheme")),
        line("hint.wrapped", wrapped, turnOn("hint.unwrap", "unwrap")),
      );
    },
  );
}

/** @param {string} base */
function address(base) {
  return element("code", { translate: false }, shortened(base));
}
