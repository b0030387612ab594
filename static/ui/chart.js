// Bars for the hosts with the most matches.
import { number, t } from "../messages/index.js";
import { byId, element, fill } from "./dom.js";

/** @param {import("../page.js").Page} page */
export function chart({ draw }) {
  draw(
    ({ search }) => [search.results],
    ({ search }) => {
      const hosts = search.results?.hosts ?? [];
      const bars = hosts.map(([host, matches]) => {
        const bar = element("span", { className: "bar" });
        bar.style.width = `${(100 * matches) / hosts[0][1]}%`;
        const name = element("span", { className: "host", title: host, translate: false }, host);
        const total = element("span", {}, ` ${number(matches)}`);
        return element("li", {}, name, element("span", {}, bar), total);
      });
      byId("chart").hidden = !hosts.length;
      const list = element("ol", { ariaLabel: t("chart.label") }, ...bars);
      fill(byId("chart"), element("figcaption", {}, t("chart.caption")), list);
    },
  );
}
