// The box's text, and the lines that say what else it holds. ui/intake.js hears its edits.
import { isPaste, richPastesOf } from "../controller/edits.js";
import { EMBEDDED } from "../frame.js";
import { t } from "../messages/index.js";
import { byId } from "./dom.js";
import { showText } from "./fields.js";

/** @param {import("../page.js").Page} page */
export function box({ draw, settings }) {
  /** @type {HTMLTextAreaElement} */
  const field = byId("text");
  draw(
    ({ input }) => [input],
    ({ input }) => {
      showText(field, input.text);
      const isReading = richPastesOf(input).some(({ failure }) => !failure);
      const found = input.hiddenLinks ? t("input.hidden_links", { count: input.hiddenLinks }) : "";
      byId("paste-note").textContent = isReading ? t("input.reading_links") : found;
      byId("cleared").hidden = !input.cleared;
    },
  );
  draw(
    ({ input, allSelected }) => [input.held, allSelected],
    ({ input, allSelected }) => {
      const count = input.held.filter(isPaste).length;
      byId("held").textContent = count ? t("input.held", { count }) : "";
      byId("input").classList.toggle("all-selected", allSelected);
      field.placeholder = t(count ? "input.placeholder_held" : "input.placeholder");
    },
  );
  const isIdle = document.activeElement === document.body;
  if (isIdle && !EMBEDDED && !settings.startsOnFocus && matchMedia("(pointer: fine)").matches) {
    field.focus();
  }
}
