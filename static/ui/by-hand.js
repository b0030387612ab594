// A way to copy by hand when the browser refuses the clipboard.
import { BOX_LIMIT } from "../changes.js";
import { t } from "../messages/index.js";
import { byId } from "./dom.js";
import { download } from "./download.js";

/** @param {import("../page.js").Page} page */
export function byHand({ emit, draw }) {
  /** @type {HTMLDialogElement} */
  const dialog = byId("by-hand");
  /** @type {HTMLTextAreaElement} */
  const field = byId("by-hand-list");
  dialog.onclose = () => emit("closeByHand");
  byId("by-hand-close").onclick = () => dialog.close();
  draw(
    ({ byHand }) => [byHand],
    ({ byHand: text }) => {
      field.hidden = text === undefined || text.length > BOX_LIMIT;
      field.value = field.hidden ? "" : String(text);
      if (text === undefined) return;
      byId("by-hand-advice").textContent = t(
        field.hidden ? "by_hand.too_long" : "by_hand.selected",
      );
      byId("by-hand-download").onclick = () => download(new Blob([text]), "linksift.txt");
      if (!dialog.open) dialog.showModal();
      field.select();
    },
  );
}
