// Copying, with a way to do it by hand when the browser refuses.
import { button, byId, element, keepPrivate } from "./dom.js";
import { download } from "./download.js";

// Up to this size a text is quick to handle as a string and to show in a box.
const SMALL = 1 << 20;

let toastTimer = 0;

/**
 * @param {string | Uint8Array<ArrayBuffer>} content a text, or its UTF-8
 * @param {string} feedback what to say if it worked
 * @returns {Promise<boolean>} whether it did
 */
export async function copy(content, feedback) {
  const blob = new Blob([content], { type: "text/plain" });
  const text = blob.size > SMALL ? undefined : asText(content);
  try {
    if (text !== undefined) await navigator.clipboard.writeText(text);
    else await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
  } catch {
    // Frames and plain http may lack the Clipboard API and still allow the older command.
    if (!copyByCommand(asText(content))) {
      offerByHand(text, blob);
      return false;
    }
  }
  const toast = byId("toast");
  toast.textContent = feedback;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (toast.textContent = ""), 2500);
  return true;
}

/** @param {string | Uint8Array} content */
export function asText(content) {
  return typeof content === "string"
    ? content
    : new TextDecoder("utf-8", { ignoreBOM: true }).decode(content);
}

/** @param {string} text */
function copyByCommand(text) {
  let written = false;
  /** @param {ClipboardEvent} event */
  const write = (event) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
    written = true;
  };
  document.addEventListener("copy", write);
  const allowed = document.execCommand("copy");
  document.removeEventListener("copy", write);
  return allowed && written;
}

/** @param {string | undefined} text unless it is too long to show @param {Blob} blob */
function offerByHand(text, blob) {
  const box = keepPrivate(element("textarea", { readOnly: true, ariaLabel: "List to copy" }));
  box.value = text ?? "";
  const advice =
    text === undefined
      ? "The list is too long to show, but you can download it."
      : "The list is selected below: press Ctrl+C, or ⌘C on a Mac.";
  const dialog = element(
    "dialog",
    { ariaLabel: "Copy by hand" },
    element("h2", {}, "Copy by hand"),
    element("p", {}, `The browser refused the clipboard. ${advice}`),
    text !== undefined && box,
    element(
      "div",
      { className: "row" },
      button("Download", () => download(blob, "linksift.txt")),
      button("Close", () => dialog.close(), "primary"),
    ),
  );
  dialog.onclose = () => dialog.remove();
  document.body.append(dialog);
  dialog.showModal();
  box.select();
}
