// A link audit's controls: the dialog for a base, and the options among the filters.
import { CATALOG } from "../catalog.js";
import { t } from "../messages/index.js";
import { byId } from "./dom.js";

/** @param {import("../page.js").Page} page */
export function audit({ emit, draw }) {
  /** @type {HTMLDialogElement} */
  const dialog = byId("base-dialog");
  /** @type {HTMLInputElement} */
  const field = byId("base");
  dialog.onclose = () => emit("askBase", false);
  byId("open-base").onclick = () => emit("askBase", true);
  byId("base-cancel").onclick = () => dialog.close();
  field.oninput = () => field.setCustomValidity("");
  byId("base-form").onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    const base = field.value.trim() ? wholeAddress(field.value.trim()) : "";
    field.setCustomValidity(base === undefined ? t("base.invalid") : "");
    if (field.reportValidity()) emit("setAudit", { base });
  };
  const [linksOnly, merge] = [byId("links-only"), byId("merge")];
  linksOnly.onchange = () => emit("setAudit", { assets: !linksOnly.checked });
  merge.onchange = () => emit("setAudit", { merge: merge.checked });

  draw(
    ({ asksBase }) => [asksBase],
    ({ asksBase, audit, search }) => {
      field.value = audit.base || search.details?.base_in_use || search.details?.base || "";
      field.setCustomValidity("");
      if (!asksBase) dialog.close();
      else if (!dialog.open) dialog.showModal();
    },
  );
  draw(
    ({ audit, kind }) => [audit, kind],
    ({ audit, kind }) => {
      linksOnly.checked = !audit.assets;
      merge.checked = audit.merge;
      byId("open-base").hidden = !CATALOG.kinds[kind].is_link;
      for (const { parentElement } of [linksOnly, merge]) {
        parentElement.hidden = !CATALOG.kinds[kind].is_link;
      }
    },
  );
}

/** People leave the scheme out. @param {string} typed */
function wholeAddress(typed) {
  try {
    const { href, protocol, hostname } = new URL(
      typed.includes("://") ? typed : `https://${typed}`,
    );
    const isHost = /^(?:[\w-]+\.[\w.-]+|localhost|\[.*\])$/.test(hostname) && !/^[/.]/.test(typed);
    return isHost && CATALOG.schemes.includes(protocol.slice(0, -1)) ? href : undefined;
  } catch {
    return undefined;
  }
}
