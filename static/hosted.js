// The entry of the hosted page.
import { OPENED, ROOT } from "./address.js";
import { CATALOG } from "./catalog.js";
import { hostedRuntime } from "./engine/hosted-runtime.js";
import { keepForOffline } from "./engine/installed.js";
import { EMBEDDED } from "./frame.js";
import { language } from "./messages/index.js";
import { startPage } from "./page.js";
import { guide } from "./ui/guide.js";
import { saveLink } from "./ui/save-link.js";

const release = new URL(CATALOG.release, ROOT);
// The page starts from the address's parameters, so for that moment they spell out its path.
const address = location.href;
history.replaceState(null, "", `${location.pathname}?${startingParameters()}`);
const page = startPage(hostedRuntime(release, { sizes: CATALOG.sizes, snapshots: !EMBEDDED }));
history.replaceState(null, "", address);
if (!EMBEDDED) {
  guide(page);
  saveLink(page);
  keepForOffline(release, page.idle);
}

function startingParameters() {
  const given = new URLSearchParams(location.search);
  const { tab } = OPENED;
  if (tab && !given.has("kind") && (given.get("tabs") ?? tab).split(/[\s,]+/).includes(tab)) {
    given.set("kind", tab);
  }
  return new URLSearchParams([["lang", language()], ...given]);
}
