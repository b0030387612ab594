// Near misses: listed apart, with their reasons, and never copied or exported.
import { byId, element, fill } from "./dom.js";
import { placeName, shortened } from "./words.js";

/** @type {import("../engine/replies.js").Doubts | undefined} */
let shown;

/** @param {import("../engine/session.js").State} state */
export function showNearMisses({ doubts }) {
  if (doubts === shown) return;
  shown = doubts;
  const { near_misses: listed = [], near_miss_total: total = 0 } = doubts ?? {};
  const entries = listed.map((miss) =>
    element(
      "li",
      {},
      element("code", { translate: false }, shortened(miss.value)),
      element("span", {}, ` ${placeName(miss)}: ${miss.reason}`),
    ),
  );
  const more = total > listed.length && element("li", {}, `And ${total - listed.length} more.`);
  byId("near-misses").hidden = !total;
  fill(
    byId("near-misses"),
    element("summary", {}, `Could not read (${total})`),
    element("ul", { tabIndex: 0, ariaLabel: "Near misses" }, ...entries, more),
  );
}
