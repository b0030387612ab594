// The entry of the hosted page.
import { CATALOG } from "./catalog.js";
import { hostedRuntime } from "./engine/hosted-runtime.js";
import { keepForOffline } from "./engine/installed.js";
import { EMBEDDED } from "./frame.js";
import { startPage } from "./page.js";
import { saveLink } from "./ui/save-link.js";

const release = new URL(CATALOG.release, location.href);
const page = startPage(hostedRuntime(release, { sizes: CATALOG.sizes, snapshots: !EMBEDDED }));
if (!EMBEDDED) {
  saveLink(page);
  keepForOffline(release, page.idle);
}
