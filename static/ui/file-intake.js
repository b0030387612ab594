// The three ways in for files: the picker, a drop and a paste.
import { byId } from "./dom.js";

/** @param {(files: File[]) => void} add */
export function acceptFiles(add) {
  /** @type {HTMLInputElement} */
  const picker = byId("files");
  picker.onchange = () => {
    add([...(picker.files ?? [])]);
    picker.value = ""; // so that the same file can be picked again
  };

  const hasFiles = (/** @type {DragEvent} */ event) => event.dataTransfer?.types.includes("Files");
  const invite = (/** @type {boolean} */ on) => byId("input").classList.toggle("dropping", on);
  // Anywhere on the page: a file that missed would replace the page, and the text with it.
  addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    invite(true);
  });
  addEventListener("dragleave", () => invite(false));
  addEventListener("drop", (event) => {
    invite(false);
    if (!hasFiles(event)) return;
    event.preventDefault();
    add([...(event.dataTransfer?.files ?? [])]);
  });

  addEventListener("paste", (event) => {
    const clipboard = event.clipboardData;
    if (!clipboard?.files.length || byId("extract").hidden) return;
    // Word and Excel put a picture of the copied text beside the text itself.
    if (clipboard.types.includes("text/html") && clipboard.types.includes("text/plain")) return;
    event.preventDefault();
    add([...clipboard.files]);
  });
}
