// Inlined after the page's markup. It sets the language, and fetches the hosted page's script.
import { wantedLanguage } from "./address.js";
import { CATALOG } from "./catalog.js";
import { scriptAddress } from "./engine/download.js";
import { asEngineError } from "./engine/errors.js";
import { asBlob, releaseFile } from "./engine/release-file.js";
import { causeText } from "./messages/failures.js";
import { language, t, useLanguage } from "./messages/index.js";
import { loadLanguage } from "./messages/load.js";
import { button, byId, element, fill } from "./ui/dom.js";

const isHosted = CATALOG.release && location.protocol !== "file:";
const isSandboxed = window.origin === "null";
dispatchEvent(new Event("linksift-loader"));
useLanguage(CATALOG.messages[wantedLanguage()] ? wantedLanguage() : language());
if (isHosted && isSandboxed) stop(t("page.sandbox"));
else if (isHosted) follow(runScript());

async function runScript() {
  const source = releaseFile(`${CATALOG.release}page.js`, asBlob, CATALOG.sizes["page.js"]);
  // Without the wanted words the tool still works, in the page's own language.
  await Promise.allSettled([source, setLanguage(wantedLanguage())]);
  await import(scriptAddress(await source));
}

/** @param {string} wanted */
async function setLanguage(wanted) {
  if (wanted === language()) return;
  await loadLanguage(wanted);
  byId("catalog").textContent = JSON.stringify(CATALOG); // the page's script reads it from there
  useLanguage(wanted);
  byId("status").textContent = t("status.loading");
}

/** @param {Promise<void>} loading */
async function follow(loading) {
  fill(byId("alert"));
  byId("status").textContent = t("status.loading");
  try {
    await loading;
  } catch (error) {
    const { problem } = asEngineError(error);
    if (!problem) reportError(error);
    const sentences = [t("failure.page"), problem && causeText(problem), t("alert.kept")];
    stop(
      sentences.filter(Boolean).join(" "),
      button(t("alert.retry"), () => follow(runScript())),
    );
  }
}

/** @param {string} message @param {HTMLElement} [action] */
function stop(message, action) {
  byId("status").textContent = t("status.failed");
  fill(byId("alert"), element("div", { className: "line" }, element("p", {}, message), action));
}
