// What a result was before a default, an option or the user changed it, and the way back.
import { t } from "../messages/index.js";
import { button, element } from "./dom.js";
import { shortened } from "./words.js";

// These notes say what the user did, and need no look.
export const REPAIRED = ["repaired", "edited"];

/**
 * @param {import("../controller.js").Emit} emit
 * @param {import("../engine/requests.js").Row} row
 */
export function originLine(emit, row) {
  const { original, notes, restored, repaired_as } = row;
  if (repaired_as.length) {
    const said = notes.filter((code) => REPAIRED.includes(code)).map((code) => t(`note.${code}`));
    const lead = `${said.join(" ") || t("written.kept")} `;
    const words = element("span", {}, lead, ...quoted(t("result.was"), original));
    const undo = button(t("input.undo"), () => emit("undoRepair", row));
    return element("div", { className: "suggestion" }, words, undo);
  }
  if (!original) return undefined;
  if (!restored) return element("p", {}, ...quoted(t("result.was"), original));
  const words = element(
    "span",
    { title: shortened(original) },
    ...quoted(t("written.lead"), original),
  );
  const use = button(t("written.use"), () => emit("useWritten", row), "quiet");
  return element("div", { className: "suggestion written" }, words, use);
}

/** A line break is shown as a sign. @param {string} lead @param {string | null} text */
function quoted(lead, text) {
  if (!text) return [];
  const shown = shortened(text).replace(/\r\n?|[\n\f\u2028\u2029]/g, "↵");
  return [`${lead} `, element("code", { translate: false }, shown)];
}
