// Near misses: listed apart, with their reasons, and never copied or exported.
import { byId, element, fill } from "./dom.js";
import { placeName, shortened } from "./words.js";

/** @type {import("../engine/replies.js").Doubts | undefined} */
let shown;

/** @param {import("../engine/session.js").State} state */
export function showUnread({ doubts }) {
  if (doubts === shown) return;
  shown = doubts;
  const { unread = [], unread_total: total = 0 } = doubts ?? {};
  const entries = unread.map((miss) =>
    element(
      "li",
      {},
      element("code", { translate: false }, shortened(miss.value)),
      element("span", {}, ` ${placeName(miss)}: ${miss.reason}`),
    ),
  );
  const more = total > unread.length && element("li", {}, `And ${total - unread.length} more.`);
  byId("unread").hidden = !total;
  fill(
    byId("unread"),
    element("summary", {}, `Could not read (${total})`),
    element("ul", { tabIndex: 0, ariaLabel: "Near misses" }, ...entries, more),
  );
}
