// A suggestion, with what is different in it marked, and the button that takes it.
import { changeBetween } from "../changes.js";
import { t } from "../messages/index.js";
import { button, element } from "./dom.js";
import { shortened } from "./words.js";

/**
 * @param {import("../controller.js").Emit} emit
 * @param {{ value: string, suggestions: string[] }} flagged
 */
export function suggestionLine(emit, flagged) {
  const { value, suggestions } = flagged;
  if (!suggestions.length) return undefined;
  const shown = suggestions.flatMap((each) => [marked(shortened(value), shortened(each)), " "]);
  const words = element("span", {}, `${t("suggestion.lead")} `, ...shown);
  const use = button(t("suggestion.use"), () => emit("useSuggestion", flagged));
  use.title = suggestions.map(shortened).join(" ");
  return element("div", { className: "suggestion" }, words, use);
}

/**
 * @param {import("../controller.js").Emit} emit
 * @param {{ value: string }} defanged
 */
export function liveLine(emit, defanged) {
  const make = button(t("live.one"), () => emit("useSuggestion", defanged), "quiet");
  return element("div", { className: "suggestion" }, element("span", {}, t("note.defanged")), make);
}

/** What is new is marked or, if nothing is, what goes. @param {string} before @param {string} after */
function marked(before, after) {
  const { start, end, length } = changeBetween(before, after);
  const changed = length
    ? element("ins", {}, after.slice(start, start + length))
    : element("del", {}, before.slice(start, end));
  const parts = [after.slice(0, start), changed, after.slice(start + length)];
  return element("code", { translate: false }, ...parts);
}
