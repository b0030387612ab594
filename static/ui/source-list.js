// The files and large pastes under the box, and how each was read.
import { EngineError } from "../engine/engine.js";
import { button, byId, element, fill, icon, iconButton, select } from "./dom.js";
import { fileSize, plural } from "./words.js";

/** @import { Source } from "../engine/session.js" */
/** @import { FileFacts } from "../engine/replies.js" */

const PREVIEW_LENGTH = 240;
const ENCODINGS = `utf-8 utf-16-le utf-16-be windows-1252 windows-1250 windows-1251 windows-1253
  windows-1254 windows-1255 windows-1256 windows-1257 windows-1258 iso-8859-2 iso-8859-15 koi8-r
  mac-roman cp437 cp850 cp874 shift_jis euc-jp gb18030 big5 euc-kr`.split(/\s+/);

export class SourceList {
  #input;
  #preview;
  /** @type {unknown[]} */
  #shown = [];

  /** @param {import("./input.js").Input} input @param {(source: Source) => void} preview */
  constructor(input, preview) {
    this.#input = input;
    this.#preview = preview;
  }

  /** @param {import("../engine/session.js").State} state */
  show({ facts }) {
    const { held } = this.#input;
    const shown = held.flatMap((source) => [source, facts.get(source.id)]);
    if (shown.length === this.#shown.length && shown.every((part, at) => part === this.#shown[at]))
      return;
    this.#shown = shown;
    const focused = document.activeElement?.id;
    fill(
      byId("sources"),
      ...held.map((source, at) => this.#entry(source, facts.get(source.id), at)),
    );
    if (focused?.startsWith("encoding-")) byId(focused)?.focus();
  }

  /** @param {Source} source @param {FileFacts | EngineError | undefined} fact @param {number} at */
  #entry(source, fact, at) {
    const { name, content } = source;
    const failed = fact instanceof EngineError;
    const read = failed ? undefined : fact;
    const pasted = typeof content === "string";
    const details = [
      pasted
        ? `${content.length.toLocaleString("en")} characters, too many for the box`
        : fileSize(content.size),
      failed && "not read",
      read?.format,
      read?.hidden_links && `${plural(read.hidden_links, "link")} behind words`,
    ];
    const remove = () => {
      this.#input.replace(source);
      this.#input.box.focus();
    };
    return element(
      "li",
      { className: failed ? "failed" : "" },
      icon("file"),
      failed
        ? element("span", { className: "name" }, name)
        : button(name, () => this.#preview(source), "name"),
      element("span", { className: "details" }, details.filter(Boolean).join(" · ")),
      Boolean(read?.encoding || source.encoding) && this.#encodingPicker(source, read, at),
      iconButton("close", `Remove ${name}`, remove),
      pasted && element("pre", { translate: false }, `${content.slice(0, PREVIEW_LENGTH)}…`),
    );
  }

  /** @param {Source} source @param {FileFacts | undefined} read @param {number} at */
  #encodingPicker(source, read, at) {
    const found = read?.guessed ? `${read.encoding} (guessed)` : read?.encoding;
    /** @type {[string, string][]} */
    const choices = ENCODINGS.map((name) => [name, name]);
    const picker = select(
      [["", (!source.encoding && found) || "Detect"], ...choices],
      source.encoding ?? "",
    );
    Object.assign(picker, { id: `encoding-${at}`, ariaLabel: `Encoding of ${source.name}` });
    picker.classList.toggle("guessed", Boolean(read?.guessed));
    picker.onchange = () => this.#input.replace(source, { encoding: picker.value || undefined });
    return picker;
  }
}
