// Inlined after the page's markup. It sets the language, and fetches the hosted page's script.
import { CATALOG } from "./catalog.js";
import { fetchWhole, scriptAddress } from "./engine/download.js";
import { asEngineError } from "./engine/errors.js";
import { causeText } from "./messages/failures.js";
import { t, useLanguage } from "./messages/index.js";
import { firstLanguage } from "./storage.js";
import { button, byId, element, fill } from "./ui/dom.js";

useLanguage(firstLanguage());
if (CATALOG.release && location.protocol !== "file:") {
  if (window.origin === "null") stop(t("page.sandbox"));
  else load();
}

async function load() {
  fill(byId("alert"));
  byId("status").textContent = t("status.loading");
  try {
    const source = await fetchWhole(`${CATALOG.release}page.js`, {
      read: (response) => response.arrayBuffer(),
      size: CATALOG.sizes["page.js"],
    });
    await import(scriptAddress(source));
  } catch (error) {
    const { problem } = asEngineError(error);
    if (!problem) reportError(error);
    const sentences = [t("failure.page"), problem && causeText(problem), t("alert.kept")];
    stop(sentences.filter(Boolean).join(" "), button(t("alert.retry"), load));
  }
}

/** @param {string} message @param {HTMLElement} [action] */
function stop(message, action) {
  byId("status").textContent = t("status.failed");
  fill(byId("alert"), element("div", { className: "line" }, element("p", {}, message), action));
}
