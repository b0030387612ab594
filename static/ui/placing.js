// Putting messages and dialogs on screen. An embed's frame is as tall as its content, so its own
// viewport says nothing of what the visitor sees.
import { EMBEDDED } from "../frame.js";

const GAP = 8;
const LEAST_DIALOG_HEIGHT = 240;

/**
 * The part of the viewport that is on screen. It has no height if none is.
 * @returns {Promise<{ top: number, bottom: number }>}
 */
export async function visibleBand() {
  if (!EMBEDDED) return { top: 0, bottom: innerHeight };
  return new Promise((resolve) => {
    const observer = new IntersectionObserver(([{ intersectionRect }]) => {
      observer.disconnect();
      resolve(intersectionRect);
    });
    observer.observe(document.documentElement);
  });
}

/**
 * Move a floating message to an edge of the screen, or else next to the count and its Copy button.
 * @param {HTMLElement} message
 * @param {{ top: number, bottom: number }} band
 * @param {"top" | "bottom"} edge
 */
export function placeMessage(message, band, edge) {
  const height = message.offsetHeight + 2 * GAP;
  let top = edge === "top" ? band.top : band.bottom - height;
  for (const status of document.querySelectorAll(".card-head > [role=status]")) {
    const head = /** @type {Element} */ (status.parentElement).getBoundingClientRect();
    if (top >= head.bottom || top + height <= head.top) continue;
    top = head.top - height >= band.top ? head.top - height : head.bottom;
  }
  message.style.top = `${top + GAP}px`;
}

/** In an embed, a dialog opens at the control that raised it, and then fits itself to the screen. */
export function placeDialogs() {
  if (!EMBEDDED) return;
  const dialogs = [...document.querySelectorAll("dialog")];
  /** @param {MouseEvent} event */
  function moveToControl({ target }) {
    const { top } = /** @type {Element} */ (target).getBoundingClientRect();
    for (const dialog of dialogs) if (!dialog.open) dialog.style.top = `${top}px`;
  }
  // This comes first, or the focus would scroll the host's page to the middle of the frame.
  addEventListener("click", moveToControl, true);

  const opened = new MutationObserver(async () => {
    const { top, bottom } = await visibleBand();
    const height = Math.max(bottom - top, LEAST_DIALOG_HEIGHT);
    const middle = Math.min(top + height / 2, innerHeight - height / 2);
    for (const { style } of dialogs.filter(({ open }) => open)) {
      Object.assign(style, { top: `${middle}px`, maxHeight: `${height - 2 * GAP}px` });
    }
  });
  for (const dialog of dialogs) opened.observe(dialog, { attributeFilter: ["open"] });
}
