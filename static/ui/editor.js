// The dialog in which a result or a near miss is edited.
import { byId } from "./dom.js";

/** @param {import("../page.js").Page} page */
export function editor({ emit, draw }) {
  /** @type {HTMLDialogElement} */
  const dialog = byId("editor");
  /** @type {HTMLInputElement} */
  const field = byId("edited");
  dialog.onclose = () => emit("startEditing");
  byId("editor-cancel").onclick = () => dialog.close();
  byId("editor-form").onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    emit("finishEditing", field.value);
  };
  draw(
    ({ editing }) => [editing],
    ({ editing }) => {
      field.value = editing ?? "";
      if (editing === undefined) dialog.close();
      else if (!dialog.open) dialog.showModal();
    },
  );
}
