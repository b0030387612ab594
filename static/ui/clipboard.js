// Copying, with a way to do it by hand when the browser refuses.
import { button, element, keepPrivate } from "./dom.js";
import { download } from "./download.js";
import { toast } from "./toast.js";

const LONGEST_SHOWN = 500_000;

/**
 * @param {string} text
 * @param {string} feedback what to say if it worked
 * @returns {Promise<boolean>} whether it did
 */
export async function copy(text, feedback) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // Frames and plain http may lack the Clipboard API and still allow the older command.
    if (!copyByCommand(text)) {
      offerByHand(text);
      return false;
    }
  }
  toast(feedback);
  return true;
}

/**
 * A click allows a copy for a few seconds only. So for a text that may take longer to make,
 * the clipboard is claimed at once and filled later.
 * @param {Promise<Uint8Array<ArrayBuffer>>} utf8
 * @returns {Promise<boolean>} whether the browser allowed it
 */
export async function copyWhenReady(utf8) {
  const blob = utf8.then((data) => new Blob([data], { type: "text/plain" }));
  blob.catch(() => {}); // the caller hears of a failure from `utf8`
  try {
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
    return true;
  } catch {
    return false;
  }
}

/** @param {Uint8Array} [utf8] */
export function asText(utf8) {
  return new TextDecoder("utf-8", { ignoreBOM: true }).decode(utf8);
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

/** @param {string} text */
function offerByHand(text) {
  const fits = text.length <= LONGEST_SHOWN;
  const box = keepPrivate(element("textarea", { readOnly: true, ariaLabel: "List to copy" }));
  box.value = fits ? text : "";
  const advice = !fits
    ? "The list is too long to show, but you can download it."
    : "The list is selected below: press Ctrl+C, or ⌘C on a Mac.";
  /** @type {HTMLDialogElement} */
  const dialog = element(
    "dialog",
    { ariaLabel: "Copy by hand" },
    element("h2", {}, "Copy by hand"),
    element("p", {}, `The browser refused the clipboard. ${advice}`),
    fits && box,
    element(
      "div",
      { className: "row" },
      button("Download", () => download(new Blob([text]), "linksift.txt")),
      button("Close", () => dialog.close(), "primary"),
    ),
  );
  dialog.onclose = () => dialog.remove();
  document.body.append(dialog);
  dialog.showModal();
  box.select();
}
