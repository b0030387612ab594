// Undo and redo for the open tab's text, by the keys or the browser's menu.
import { changeBetween } from "../changes.js";
import { byId } from "./dom.js";
import { isShortcut } from "./fields.js";

/** @param {import("../page.js").Page} page */
export function undoKeys({ emit }) {
  /** @param {Event} event @param {"undo" | "redo"} direction */
  function step(event, direction) {
    // The filters keep the browser's own undo.
    if (event.target instanceof Element && event.target.matches("[type=search], dialog *")) return;
    event.preventDefault();
    const field = /** @type {import("./fields.js").Field} */ (
      document.querySelector("[role=tabpanel]:not([hidden]) [data-undo]")
    );
    const before = field.value;
    emit("step", direction);
    const { start, length } = changeBetween(before, field.value);
    if (before === field.value) return;
    field.setSelectionRange(start + length, start + length);
    field.focus();
  }

  addEventListener("keydown", (event) => {
    if (isShortcut(event, "z")) step(event, event.shiftKey ? "redo" : "undo");
    else if (isShortcut(event, "y") && event.ctrlKey) step(event, "redo");
  });
  addEventListener("beforeinput", (event) => {
    if (event.inputType === "historyUndo") step(event, "undo");
    else if (event.inputType === "historyRedo") step(event, "redo");
  });
  byId("undo-clear").onclick = (/** @type {Event} */ event) => step(event, "undo");
}
