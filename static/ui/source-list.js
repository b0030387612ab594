// The files and large pastes under the box, and how each was read.
import { EngineError } from "../engine/errors.js";
import { formatName } from "../messages/failures.js";
import { t } from "../messages/index.js";
import { button, byId, element, fill, icon, iconButton, select } from "./dom.js";
import { fileSize } from "./words.js";

/** @import { FileFacts } from "../engine/requests.js" */
/** @import { Fact, Source } from "../engine/uploads.js" */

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
      read && formatName(read.format),
      read?.hidden_links && t("source.hidden_links", { count: read.hidden_links }),
    ];
    const remove = () => {
      emit("removeSource", source.id);
      byId("text").focus();
    };
    return element(
      "li",
      { className: [failed && "failed", pasted && "pasted"].filter(Boolean).join(" ") },
      icon("file"),
      failed
        ? element("span", { className: "name" }, name)
        : button(name, () => emit("preview", source), "name"),
      element("span", { className: "details" }, details.filter(Boolean).join(" · ")),
      Boolean(read?.encoding || source.encoding) && encodingPicker(source, read, at),
      iconButton("close", t("source.remove", { name }), remove),
      pasted && element("pre", { translate: false }, `${content.slice(0, PREVIEW_LENGTH)}…`),
    );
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
      const entries = input.held.map((source, at) =>
        entry(source, search.facts.get(source.id), at),
      );
      fill(byId("sources"), ...entries);
      if (focused?.startsWith("encoding-")) byId(focused)?.focus();
    },
  );
}
