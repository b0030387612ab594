// The files, folders and large pastes under the box, and how each was read.
import { CATALOG } from "../catalog.js";
import { EngineError } from "../engine/errors.js";
import { formatName } from "../messages/failures.js";
import { t } from "../messages/index.js";
import { button, byId, element, fill, icon, iconButton, select } from "./dom.js";
import { fileSize } from "./words.js";

/** @import { FileFacts } from "../engine/requests.js" */
/** @import { Fact, Folder, Source } from "../engine/uploads.js" */

const PREVIEW_LENGTH = 240;
const ENCODINGS = `utf-8 utf-16-le utf-16-be windows-1252 windows-1250 windows-1251 windows-1253
  windows-1254 windows-1255 windows-1256 windows-1257 windows-1258 iso-8859-2 iso-8859-15 koi8-r
  mac-roman cp437 cp850 cp874 shift_jis euc-jp gb18030 big5 euc-kr`.split(/\s+/);

/** @param {import("../page.js").Page} page */
export function sourceList({ emit, draw }) {
  /** @param {Source} source @param {Fact | undefined} fact @param {number} at */
  function entry(source, fact, at) {
    const { name, content } = source;
    const failed = fact instanceof EngineError;
    const read = failed ? undefined : fact;
    const pasted = typeof content === "string";
    const details = [
      pasted ? t("source.characters", { count: content.length }) : fileSize(content.size),
      failed && t("source.not_read"),
      isPartlyRead(fact) && t("source.partly_read"),
      read && formatName(read.format),
      read?.hidden_links && t("source.hidden_links", { count: read.hidden_links }),
    ];
    return element(
      "li",
      { className: [failed && "failed", pasted && "pasted"].filter(Boolean).join(" ") },
      icon("file"),
      failed
        ? element("span", { className: "name" }, name)
        : button(name, () => emit("preview", source), "name"),
      element("span", { className: "details" }, details.filter(Boolean).join(" · ")),
      Boolean(read?.encoding || source.encoding) && encodingPicker(source, read, at),
      removeButton(source),
      pasted && element("pre", { translate: false }, `${content.slice(0, PREVIEW_LENGTH)}…`),
    );
  }

  /** @param {Folder} folder @param {Source[]} files @param {Map<number, Fact>} facts */
  function folderEntry(folder, files, facts) {
    // Chromium asks the disk for each size, and the page would stand still meanwhile.
    const isRead = files.every(({ id }) => facts.has(id));
    const sizes = isRead ? files.map(({ content }) => /** @type {File} */ (content).size) : [];
    const unread = files.filter(({ id }) => facts.get(id) instanceof EngineError).length;
    const partly = files.filter(({ id }) => isPartlyRead(facts.get(id))).length;
    const details = [
      t("source.files", { count: files.length }),
      isRead && fileSize(sizes.reduce((sum, size) => sum + size)),
      unread && t("source.files_not_read", { count: unread }),
      partly && t("source.files_partly_read", { count: partly }),
    ];
    return element(
      "li",
      { className: unread === files.length ? "folder failed" : "folder" },
      icon("folder"),
      element("span", { className: "name" }, folder.name),
      element("span", { className: "details" }, details.filter(Boolean).join(" · ")),
      removeButton(folder),
    );
  }

  /** @param {Source | Folder} removed */
  function removeButton({ id, name }) {
    return iconButton("close", t("source.remove", { name }), () => {
      emit("removeSource", id);
      byId("text").focus();
    });
  }

  /** @param {Source} source @param {FileFacts | undefined} read @param {number} at */
  function encodingPicker({ id, name, encoding: chosen }, read, at) {
    const encoding = read?.encoding ?? "";
    const found = read?.guessed ? t("source.guessed", { encoding }) : encoding;
    /** @type {[string, string][]} */
    const choices = ENCODINGS.map((each) => [each, each]);
    const picker = select([["", (!chosen && found) || t("source.detect")], ...choices]);
    const ariaLabel = t("source.encoding", { name });
    Object.assign(picker, { id: `encoding-${at}`, ariaLabel, value: chosen ?? "" });
    picker.classList.toggle("guessed", Boolean(read?.guessed));
    picker.onchange = () => emit("setEncoding", id, picker.value || undefined);
    return picker;
  }

  draw(
    ({ input, search }) => input.held.flatMap((source) => [source, search.facts.get(source.id)]),
    ({ input, search }) => {
      const focused = document.activeElement?.id;
      const entries = byFolder(input.held).map(([first, ...others], at) =>
        first.folder
          ? folderEntry(first.folder, [first, ...others], search.facts)
          : entry(first, search.facts.get(first.id), at),
      );
      fill(byId("sources"), ...entries);
      if (focused?.startsWith("encoding-")) byId(focused)?.focus();
    },
  );
}

/** @param {Fact} [fact] */
function isPartlyRead(fact) {
  if (!fact || fact instanceof EngineError) return false;
  return fact.warnings.some(({ code }) => !CATALOG.noLoss.includes(code));
}

/** The files of each folder together, and every other source alone. @param {Source[]} sources */
function byFolder(sources) {
  /** @type {Source[][]} */
  const groups = [];
  for (const [at, source] of sources.entries()) {
    if (!source.folder || source.folder !== sources[at - 1]?.folder) groups.push([]);
    groups.at(-1)?.push(source);
  }
  return groups;
}
