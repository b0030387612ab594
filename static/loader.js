// Inlined after the page's markup. It sets the language, and fetches the hosted page's script.
import { CATALOG } from "./catalog.js";
import { scriptAddress } from "./engine/download.js";
import { asEngineError } from "./engine/errors.js";
import { asBlob, releaseFile } from "./engine/release-file.js";
import { causeText } from "./messages/failures.js";
import { t, useLanguage } from "./messages/index.js";
import { firstLanguage } from "./storage.js";
import { button, byId, element, fill } from "./ui/dom.js";

const isHosted = CATALOG.release && location.protocol !== "file:";
const isSandboxed = window.origin === "null";
const firstTry = isHosted && !isSandboxed && runScript(); // it downloads while the words are set
useLanguage(firstLanguage());
if (firstTry) follow(firstTry);
else if (isHosted) stop(t("page.sandbox"));

async function runScript() {
  const source = await releaseFile(`${CATALOG.release}page.js`, asBlob, CATALOG.sizes["page.js"]);
  await import(scriptAddress(source));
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
