// While Python loads: how far it is, and whether the wait will come again. It is no live region,
// because a screen reader would read out every step. The status and its bar speak for it.
import { EMBEDDED } from "../frame.js";
import { number, t } from "../messages/index.js";

// Without a service worker of its own, the page has only the browser's ordinary cache.
const IS_KEPT = !EMBEDDED && "serviceWorker" in navigator;

/** @param {import("../page.js").Page} page */
export function loading({ draw }) {
  draw(
    ({ search }) => [search.phase, search.download],
    ({ search: { phase, download } }) => {
      for (const note of /** @type {NodeListOf<HTMLElement>} */ (
        document.querySelectorAll(".loading")
      )) {
        note.hidden = phase !== "loading";
        note.textContent = note.hidden ? "" : words(download);
      }
    },
  );
}

/** @param {import("../engine/protocol.js").Download} [download] */
function words(download) {
  if (!download) return t("loading.local");
  const { received, size } = download;
  const percent = number(Math.floor((100 * received) / size) / 100, { style: "percent" });
  const total = number(size / 1e6, { style: "unit", unit: "megabyte", maximumFractionDigits: 1 });
  const progress =
    received < size ? t("loading.progress", { percent, size: total }) : t("loading.starting");
  return `${progress}\n${t(IS_KEPT ? "loading.once" : "loading.usually_once")}`;
}
