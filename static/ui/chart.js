// Bars for the hosts with the most matches.
import { byId, element, fill } from "./dom.js";

let shownKey = "";

/** @param {import("../engine/session.js").State} state */
export function showChart({ results }) {
  if ((results?.key ?? "") === shownKey) return;
  shownKey = results?.key ?? "";
  const hosts = results?.hosts ?? [];
  const bars = hosts.map(([host, matches]) => {
    const bar = element("span", { className: "bar" });
    bar.style.width = `${(100 * matches) / hosts[0][1]}%`;
    const name = element("span", { className: "host", title: host, translate: false }, host);
    return element("li", {}, name, element("span", {}, bar), element("span", {}, ` ${matches}`));
  });
  byId("chart").hidden = !hosts.length;
  const list = element("ol", { ariaLabel: "Top hosts" }, ...bars);
  fill(byId("chart"), element("figcaption", {}, "Top hosts, repeats included"), list);
}
