// The entry of the hosted page.
import { hostedRuntime } from "./engine/hosted-runtime.js";
import { startPage } from "./page.js";
import { EMBEDDED } from "./ui/frame.js";
import { keepForOffline, offerSavedFile } from "./ui/offline.js";

const script = /** @type {HTMLScriptElement} */ (document.currentScript);
const release = new URL(".", script.src);

// A copy on disk shows its notice and does nothing more.
if (location.protocol !== "file:") {
  const runtime = hostedRuntime(release, { snapshots: !EMBEDDED });
  const page = startPage(runtime, Number(script.dataset.size));
  if (window.origin === "null")
    page.warn("This frame’s sandbox lacks allow-same-origin, which linksift needs.");
  if (!EMBEDDED) {
    offerSavedFile(page.warn);
    keepForOffline(release, page.ready);
  }
}
