// "Save for offline use", on the hosted page.
import { number, t } from "../messages/index.js";
import { byId } from "./dom.js";
import { isShortcut } from "./fields.js";

/** @param {import("../page.js").Page} page */
export function saveLink({ emit, draw }) {
  /** @param {Event} event */
  function save(event) {
    event.preventDefault();
    emit("saveForOffline");
  }
  byId("save").onclick = save;
  addEventListener("keydown", (event) => isShortcut(event, "s") && !event.shiftKey && save(event));
  draw(
    ({ saving }) => [saving],
    ({ saving }) => {
      const percent = number(saving ?? 0, { style: "percent" });
      const words = saving === undefined ? t("save.button") : t("save.progress", { percent });
      byId("save-words").textContent = words;
      byId("save-progress").hidden = saving === undefined;
      if (saving) byId("save-progress").value = saving;
      else byId("save-progress").removeAttribute("value");
    },
  );
}
