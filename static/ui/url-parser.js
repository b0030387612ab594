// The URL Parser's panel.
import { EngineError } from "../engine/engine.js";
import { byId, element, fill, keepPrivate } from "./dom.js";

/**
 * @param {import("../engine/session.js").Session} session
 * @returns {import("./companions.js").Tool}
 */
export function urlParserTool(session) {
  const field = keepPrivate(
    element("input", { id: "url", placeholder: "https://example.com/search?q=sift" }),
  );
  const problem = element("p", { id: "url-problem", className: "problem", ariaLive: "polite" });
  const tables = element("div", { className: "tables" });
  field.setAttribute("aria-describedby", problem.id);
  const label = element("label", { className: "card-title", htmlFor: field.id }, "URL");
  const head = element("div", { className: "card-head" }, label, field);
  fill(byId("url-parser"), element("section", { className: "card" }, head, problem, tables));

  async function run() {
    const url = field.value;
    const reply = url.trim() ? await session.tool("parse_url", {}, url).catch(explain) : undefined;
    if (url !== field.value) return;
    problem.textContent = typeof reply === "string" ? reply : "";
    field.ariaInvalid = String(typeof reply === "string");
    if (typeof reply === "object") {
      fill(
        tables,
        table("Parts", reply.parts),
        reply.query.length > 0 && table("Query, decoded", reply.query),
      );
    } else {
      fill(
        tables,
        !reply && element("p", { className: "empty" }, "Paste a link to see its parts."),
      );
    }
  }
  return { field, run };
}

/** @param {unknown} error */
function explain(error) {
  if (error instanceof EngineError && error.code === "input") return error.message;
  throw error;
}

/** @param {string} caption @param {[string, string][]} rows */
function table(caption, rows) {
  const lines = rows.map(([name, value]) =>
    element(
      "tr",
      {},
      element("th", { scope: "row" }, name || "(no name)"),
      element("td", {}, value),
    ),
  );
  return element(
    "table",
    { translate: false },
    element("caption", {}, caption),
    element("tbody", {}, ...lines),
  );
}
