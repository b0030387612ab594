// The head of the results: the count, progress, Cancel, and what to say when there is no list.
import { KINDS } from "../catalog.js";
import { listOf, t } from "../messages/index.js";
import { byId } from "./dom.js";
import { countsLine, showStatus } from "./words.js";

/** @import { Search } from "../engine/session.js" */

/** @param {import("../page.js").Page} page */
export function status({ emit, draw }) {
  byId("cancel").onclick = () => {
    emit("cancel");
    byId("resume").focus();
  };
  byId("resume").onclick = () => emit("retry");
  draw(
    ({ search, kind }) => [search, kind],
    ({ search, kind }) => {
      const { phase, slow, results, progress, download } = search;
      const searching = phase === "working" && slow;
      showStatus(byId("status"), statusLine(search));

      /** @type {HTMLProgressElement} */
      const bar = byId("progress");
      bar.hidden = !(searching || phase === "loading");
      const done = phase === "loading" && download ? download.received / download.size : progress;
      if (done && done < 1) bar.value = done;
      else bar.removeAttribute("value");

      byId("cancel").hidden = !searching;
      byId("resume").hidden = phase !== "cancelled";
      byId("extract").classList.toggle("stale", searching);
      byId("empty").hidden = Boolean(results?.shown);
      byId("empty").textContent = emptyAdvice(search, kind);
    },
  );
}

/** @param {Search} search */
function statusLine({ phase, slow, results, facts, lacksList }) {
  if (phase !== "working" && phase !== "done") return t(`status.${phase}`);
  if (phase === "working" && (slow || !results)) return t("status.searching");
  if (lacksList) return t("status.failed");
  if (!results) return t(facts.size ? "status.unread" : "status.ready");
  const { found, shown, unticked } = results;
  return countsLine(
    results,
    shown < found && { key: "status.showing", values: { count: shown, found } },
    unticked > 0 && { key: "status.unticked", values: { count: unticked } },
  );
}

/** @param {Search} search @param {import("../engine/requests.js").Kind} kind */
function emptyAdvice({ phase, results, counts, lacksList }, kind) {
  if (phase === "cancelled" || phase === "failed") return t("empty.kept");
  if (lacksList) return t("problem.list_unread");
  if (!results) return t(`empty.before.${kind}`);
  if (results.found) return t("empty.filtered");
  const others = KINDS.filter((other) => counts[other]?.found).map((other) => t(`tab.${other}`));
  const elsewhere = others.length ? ` ${t("empty.elsewhere", { tabs: listOf(others) })}` : "";
  return t(`empty.none.${kind}`) + elsewhere;
}
