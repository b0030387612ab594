// The second paste and the files to compare with, under "Leave out a list".
import { CATALOG } from "../catalog.js";
import { BOX_LIMIT } from "../changes.js";
import { othersOf } from "../controller/comparing.js";
import { t } from "../messages/index.js";
import { byId, element, filePicker, fill, iconButton } from "./dom.js";
import { selectionOf, showText } from "./fields.js";

/** @import { Folder, Source } from "../engine/uploads.js" */

/** @param {import("../page.js").Page} page */
export function comparison({ emit, draw }) {
  /** @type {HTMLTextAreaElement} */
  const field = byId("other");
  field.oninput = () => emit("compareWith", field.value);
  field.onpaste = (event) => {
    const [plain, html] = ["text/plain", "text/html"].map(
      (type) => event.clipboardData?.getData(type) ?? "",
    );
    if (!html && plain.length <= BOX_LIMIT) return;
    event.preventDefault();
    const [start, end] = selectionOf(field);
    emit("pasteToCompare", { plain, html }, [field.value.slice(0, start), field.value.slice(end)]);
  };
  const mode = byId("compare-mode");
  mode.onchange = () => emit("setCompareMode", mode.value);
  const files = filePicker({ multiple: true }, (picked) => emit("compareWithFiles", picked));
  const folder = filePicker({ webkitdirectory: true }, (picked) =>
    emit("compareWithFolder", picked),
  );
  byId("open-other").onclick = () => files.click();
  byId("open-other-folder").onclick = () => folder.click();
  byId("link-changes").onclick = () => emit("downloadLinkChanges");

  /** @param {Source | Folder} source */
  function entry({ id, name }) {
    const remove = iconButton("close", t("source.remove", { name }), () => {
      emit("removeOther", id);
      field.focus();
    });
    return element("li", {}, element("span", { translate: false }, name), remove);
  }

  draw(
    ({ comparison, kind }) => [comparison, kind],
    ({ comparison, kind }) => {
      byId("link-changes").hidden = !(CATALOG.kinds[kind].is_link && othersOf(comparison).length);
      mode.value = comparison.mode;
      showText(field, String(comparison.pasted?.content ?? ""));
      const entries = new Set(comparison.files.map((file) => file.folder ?? file));
      fill(byId("other-files"), ...[...entries].map(entry));
    },
  );
}
