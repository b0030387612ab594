// Near misses: listed apart, with their reasons, and not copied unless the user adds them.
import { t } from "../messages/index.js";
import { button, byId, element, fill } from "./dom.js";
import { suggestionLine } from "./suggestion.js";
import { placeName, shortened } from "./words.js";

/** @param {import("../page.js").Page} page */
export function nearMisses({ emit, draw }) {
  draw(
    ({ search }) => [search.assessment],
    ({ search }) => {
      const { near_misses: listed = [], near_miss_total: total = 0 } = search.assessment ?? {};
      const entries = listed.map((miss) => {
        const why = t("alert.about", {
          subject: placeName(miss),
          text: t(`reason.${miss.reason}`),
        });
        const value = element("code", { translate: false }, shortened(miss.value));
        const line = element(
          "div",
          { className: "suggestion" },
          element("span", {}, value, ` ${why}`),
          button(t("near_misses.add"), () => emit("addNearMiss", miss.value), "quiet"),
          button(t("edit.button"), () => emit("startEditing", miss.value), "quiet"),
        );
        return element("li", {}, line, suggestionLine(emit, miss));
      });
      const count = total - listed.length;
      const more = count > 0 && element("li", {}, t("list.more", { count }));
      byId("near-misses").hidden = !total;
      fill(
        byId("near-misses"),
        element("summary", {}, t("near_misses.summary", { count: total })),
        element("ul", { tabIndex: 0, ariaLabel: t("near_misses.label") }, ...entries, more),
      );
    },
  );
}
