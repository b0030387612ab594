// Brief feedback at the foot of the page.
import { t } from "../messages/index.js";
import { byId } from "./dom.js";

/** @param {import("../page.js").Page} page */
export function toast({ draw }) {
  draw(
    ({ toast }) => [toast],
    ({ toast }) => (byId("toast").textContent = toast ? t(toast.key, toast.values) : ""),
  );
}
