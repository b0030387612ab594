// Copy All, and the drawer with the other ways to take the list away.
import { CATALOG, isKind } from "../catalog.js";
import { byId, each, icon } from "./dom.js";

/** @param {import("../page.js").Page} page */
export function exports({ emit, draw, settings }) {
  /** @type {HTMLButtonElement} */
  const copyAll = byId("copy-all");
  for (const [button, format] of each("copy")) button.onclick = () => emit("copyList", format);
  for (const [button, format] of each("download")) {
    button.onclick = () => emit("downloadList", format);
  }
  for (const [button, tool] of each("send")) button.onclick = () => emit("sendList", tool);
  byId("every-match").onchange = () => emit("setEveryMatch", byId("every-match").checked);
  byId("host-totals").onclick = () => emit("downloadHostTotals");
  byId("every-kind").onchange = () => emit("setEveryKind", byId("every-kind").checked);
  byId("every-kind").parentElement.hidden = settings.tabs.filter(isKind).length < 2;

  draw(
    ({ kind }) => [kind],
    ({ kind }) => {
      for (const [button, tool] of each("send")) {
        button.hidden = !settings.tabs.includes(tool) || !CATALOG.kinds[kind].tools.includes(tool);
      }
      byId("sends").hidden = each("send").every(([button]) => button.hidden);
    },
  );
  draw(
    ({ search, input }) => [search.phase, search.results, input],
    ({ search: { phase, results }, input }) => {
      const isComing = phase === "working" && Boolean(input.text || input.held.length);
      copyAll.disabled = !results?.found && !isComing;
    },
  );
  draw(
    ({ toast }) => [toast?.key === "toast.copied"],
    ({ toast }) =>
      copyAll.firstElementChild?.replaceWith(
        icon(toast?.key === "toast.copied" ? "check" : "copy"),
      ),
  );
}
