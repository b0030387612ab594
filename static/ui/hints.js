// A line above the list for each thing that the text holds and the list lacks, with its button.
import { EMBEDDED } from "../frame.js";
import { t } from "../messages/index.js";
import { button, byId, element, fill } from "./dom.js";
import { regionName } from "./regions.js";

/** @param {import("../page.js").Page} page */
export function hints({ emit, draw }) {
  /** @param {string} key @param {number | undefined} count @param {import("./dom.js").Child[]} rest */
  const line = (key, count, ...rest) =>
    count
      ? element("p", { className: "note" }, element("span", {}, t(key, { count })), ...rest)
      : null;
  /** @param {string} key @param {string} option */
  const turnOn = (key, option) => button(t(key), () => emit("setOption", option, true));

  function openPicker() {
    byId("region").focus();
    if (!EMBEDDED) byId("region").showPicker?.(); // another site's frame may not
  }

  draw(
    ({ search, mends, kind }) => [JSON.stringify(search.doubts?.hints), mends[kind].length],
    ({ search, mends, kind }) => {
      const {
        suggestions = 0,
        disguised,
        other_schemes,
        wrapped,
        national,
        region,
      } = search.doubts?.hints ?? {};
      const useAll = button(t("suggestion.use_all"), () => emit("useAllSuggestions"));
      fill(
        byId("hints"),
        line(
          disguised === suggestions ? "hint.disguised" : "hint.suggestions",
          suggestions,
          useAll,
        ),
        line(
          "region.hint",
          national,
          region &&
            button(t("region.use", { region: regionName(region) }), () =>
              emit("setOption", "region", region),
            ),
          button(t("region.choose"), openPicker),
        ),
        line("hint.other_schemes", other_schemes, turnOn("hint.list_them", "any_scheme")),
        line("hint.wrapped", wrapped, turnOn("hint.unwrap", "unwrap")),
        line(
          "hint.mended",
          mends[kind].length,
          button(t("suggestion.undo_all"), () => emit("undoAllMends")),
        ),
      );
    },
  );
}
