// The URL Parser's panel.
import { causeText } from "../messages/failures.js";
import { t } from "../messages/index.js";
import { byId, element, fill } from "./dom.js";
import { connectToolField } from "./fields.js";
import { showStatus, toolStatus } from "./words.js";

/** @param {import("../page.js").Page} page */
export function urlParser(page) {
  const { emit, draw } = page;
  emit("keepEarlyText", "url-parser", byId("url").value);
  connectToolField(page, "url-parser", byId("url"));
  byId("url-parser-copy").onclick = () => emit("copyParts");

  draw(
    ({ outputs }) => [outputs["url-parser"]],
    ({ outputs }) => {
      const { reply, error, slow } = outputs["url-parser"];
      const problem = error?.code === "input" && error.problem;
      const warnings = reply?.warnings.map((each) =>
        t("alert.about", { subject: t("url.warning"), text: causeText(each) }),
      );
      byId("url-problem").textContent = problem
        ? t("url.invalid", { cause: causeText(problem) })
        : (warnings?.join(" ") ?? "");
      byId("url").ariaInvalid = String(Boolean(problem));
      byId("url-parser-copy").disabled = !reply;
      fill(
        byId("url-tables"),
        reply && table(t("url.parts"), namedParts(reply)),
        reply && reply.query.length > 0 && table(t("url.decoded_query"), reply.query),
        !reply && !error && !slow && element("p", { className: "empty" }, t("url.empty")),
      );
    },
  );
  draw(
    ({ outputs, search }) => [outputs["url-parser"], search.phase],
    (state) => showStatus(byId("url-status"), toolStatus(state, "url-parser") ?? t("url.parsed")),
  );
}

/** @param {import("../engine/requests.js").UrlParts} parsed @returns {[string, string][]} */
function namedParts({ parts }) {
  return parts.map(([name, value]) => [t(`url.part.${name}`), value]);
}

/** @param {string} caption @param {[string, string][]} rows */
function table(caption, rows) {
  const lines = rows.map(([name, value]) => {
    const heading = element("th", { scope: "row" }, name || t("url.no_name"));
    return element("tr", {}, heading, element("td", {}, value));
  });
  const body = element("tbody", {}, ...lines);
  return element("table", { translate: false }, element("caption", {}, caption), body);
}
