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
      const fits = text !== undefined && text.length <= BOX_LIMIT;
      Object.assign(field, { value: fits ? text : "", ariaLabel: t("by_hand.list") });
      // It is in the page only while it has the list.
      if (fits) byId("by-hand-advice").after(field);
      else field.remove();
      if (text === undefined) return;
      byId("by-hand-advice").textContent = t(fits ? "by_hand.selected" : "by_hand.too_long");
      byId("by-hand-download").onclick = () => download(new Blob([text]), "linksift.txt");
      if (!dialog.open) dialog.showModal();
      field.select();
    },
  );
}
