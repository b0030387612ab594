// The dialog with the redacted copy, and the way back for a reply.
import { errorText } from "../messages/failures.js";
import { t } from "../messages/index.js";
import { byId, each } from "./dom.js";

/** @import { EngineError } from "../engine/errors.js" */
/** @import { State } from "../store.js" */

/** @param {import("../page.js").Page} page */
export function redaction({ emit, draw }) {
  /** @type {HTMLDialogElement} */
  const dialog = byId("redaction");
  const ticks = each("redact");
  const words = byId("redaction-words");
  const reply = byId("reply");

  function open() {
    emit("wake");
    emit("openRedaction", {
      kinds: ticks.filter(([tick]) => tick.checked).map(([, kind]) => kind),
      words: words.value.split(/[,，、]/).flatMap((/** @type {string} */ one) => one.trim() || []),
    });
  }
  for (const [tick] of ticks) tick.onchange = open;
  // Not at each key, or every start of a word would get a placeholder of its own.
  words.onchange = open;
  byId("open-redaction").onclick = byId("redaction-retry").onclick = open;
  dialog.onclose = () => dialog.open || emit("closeRedaction");
  byId("redaction-close").onclick = () => dialog.close();
  byId("redaction-copy").onclick = () => emit("copyRedacted");
  byId("redaction-download").onclick = () => emit("downloadRedacted");
  reply.oninput = () => emit("restoreReply", reply.value);
  byId("restored-copy").onclick = () => emit("copyRestored");
  byId("download-key").onclick = () => emit("downloadKey");

  draw(
    ({ input }) => [input],
    ({ input }) =>
      byId("input").classList.toggle("filled", Boolean(input.text || input.held.length)),
  );
  draw(
    ({ redacting }) => [redacting],
    ({ redacting }) => {
      for (const [tick, kind] of ticks) tick.checked = redacting.kinds.includes(kind);
    },
  );
  draw(
    ({ redaction }) => [redaction],
    ({ redaction }) => {
      const { made, failure } = redaction ?? {};
      // While the next copy is made, the last one stays and keeps its place.
      if (made || failure || !redaction) byId("redaction-preview").textContent = made?.start ?? "";
      const unread = made?.unread ? t("redact.unread", { count: made.unread }) : "";
      byId("redaction-warning").textContent = failure ? failureText(failure) : unread;
      byId("redaction-retry").hidden = !failure;
      const isEmpty = Boolean(failure) || made?.whole.size === 0;
      byId("redaction-copy").disabled = byId("redaction-download").disabled = isEmpty;
      if (!redaction) dialog.close();
      else if (!dialog.open) dialog.showModal();
    },
  );
  draw(
    ({ redaction, redactionProgress }) => [redaction, redactionProgress],
    ({ redaction, redactionProgress: value = 0 }) => {
      const hidden = Boolean(!value || value === 1 || redaction?.made || redaction?.failure);
      Object.assign(byId("redaction-progress"), { hidden, value });
    },
  );
  // The toast itself is behind the dialog.
  draw(
    ({ redaction, toast }) => [redaction, toast?.key === "redact.copied"],
    (state) => (byId("redaction-summary").textContent = summary(state)),
  );
  draw(
    ({ restored }) => [restored],
    ({ restored: { text } }) => {
      byId("restored").textContent = text?.start ?? "";
      byId("restored").hidden = byId("restored-copy").disabled = !text?.start;
    },
  );
  draw(
    ({ restored, toast }) => [restored, toast?.key === "redact.copied_reply"],
    ({ restored: { text, failure }, toast }) => {
      byId("restored-note").textContent = sentences(
        failure && failureText(failure),
        text?.isCut && t("redact.cut"),
        t("redact.key"),
        toast?.key === "redact.copied_reply" && t(toast.key),
      );
    },
  );
}

/** @param {State} state */
function summary({ redaction, unticked, toast }) {
  if (!redaction || redaction.failure) return "";
  if (!redaction.made) return t("redact.working");
  const { whole, counts, isCut } = redaction.made;
  if (!whole.size) return t("redact.empty");
  return sentences(
    t("redact.count", { count: Object.values(counts).reduce((sum, count) => sum + count, 0) }),
    Object.values(unticked).some(({ length }) => length) && t("redact.unticked"),
    isCut && t("redact.cut"),
    toast?.key === "redact.copied" && t(toast.key),
  );
}

/** A copy is stale only if its worker was lost. @param {EngineError} failure */
const failureText = (failure) =>
  failure.code === "stale" ? t("failure.crash") : errorText(failure);

/** @param {(string | false | undefined)[]} parts */
const sentences = (...parts) => parts.filter(Boolean).join(" ");
