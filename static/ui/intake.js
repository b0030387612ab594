// Every way into the box and the list of files. It listens from before the markup exists, so it
// uses no element until an event names it.
import { BOX_LIMIT, withBoxLineEnds } from "../changes.js";
import { filePicker } from "./dom.js";
import { isShortcut, selectionOf } from "./fields.js";

const box = () => /** @type {HTMLTextAreaElement} */ (document.getElementById("text"));
const hasFiles = (/** @type {DragEvent} */ event) => event.dataTransfer?.types.includes("Files");

/**
 * In a page that is opened from disk, Chromium lists a folder by its handle but not by its entry.
 * @param {DataTransferItem & { getAsFileSystemHandle?: () => Promise<FileSystemHandle> }} item
 */
function handleOf(item) {
  return location.protocol === "file:" ? item.getAsFileSystemHandle?.() : undefined;
}

/** @param {import("../controller.js").Emit} emit */
export function listenForInput(emit) {
  /** @type {[number, number] | undefined} */
  let selection;

  /**
   * @template {keyof WindowEventMap} Type
   * @param {Type} type
   * @param {string} selector
   * @param {(event: WindowEventMap[Type]) => void} handle
   */
  function on(type, selector, handle) {
    const matches = (/** @type {EventTarget | null} */ target) =>
      !selector || (target instanceof Element && target.closest(selector));
    addEventListener(type, (event) => matches(event.target) && handle(event), true);
  }

  /**
   * Put in a text that is rich or too large for the box. Any other is left to the browser.
   * @param {Event} event
   * @param {DataTransfer | null} data
   * @param {string} inputType
   * @param {[number, number]} selection
   */
  function insert(event, data, inputType, selection) {
    const [plain = "", html] = ["text/plain", "text/html"].map((type) => data?.getData(type));
    const large = plain.length > BOX_LIMIT ? plain : undefined;
    if (!html && !large) return;
    event.preventDefault();
    const field = box();
    field.setRangeText(large ? "" : withBoxLineEnds(plain), ...selection, "end");
    field.focus();
    if (field.selectionEnd === field.value.length) field.scrollTop = field.scrollHeight;
    emit("edit", { text: field.value, inputType, selection }, { html, large });
  }

  /** Its items can be asked for only during the event. @param {Event} event @param {DataTransfer} data */
  function addFilesOf({ target }, { items }) {
    const files = [];
    const folders = [];
    for (const item of items) {
      const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
      if (entry?.isDirectory) folders.push(handleOf(item) ?? entry);
      else if (file) files.push(file);
    }
    const isList = target instanceof Element && target.closest("#compare");
    emit(isList ? "compareWithFiles" : "addFiles", files, folders);
  }

  on("beforeinput", "#text", ({ inputType }) => {
    // A drop does not replace what is selected.
    selection = inputType === "insertFromDrop" ? undefined : selectionOf(box());
  });
  on("input", "#text", (event) => {
    const { inputType } = /** @type {InputEvent} */ (event);
    emit("edit", { text: box().value, inputType, selection });
    selection = undefined;
  });
  on("paste", "", (event) => {
    const data = event.clipboardData;
    // Word and Excel put a picture of the copied text beside the text itself.
    const isText = data?.types.includes("text/html") && data.types.includes("text/plain");
    if (data?.files.length && !isText && !document.getElementById("extract")?.hidden) {
      event.preventDefault();
      addFilesOf(event, data);
    } else if (event.target === box()) {
      insert(event, data, "insertFromPaste", selectionOf(box()));
    }
  });

  // An empty box has nothing to select, so only the keys tell that a held paste is meant too.
  on("keydown", "#text", (event) => {
    if (isShortcut(event, "a")) emit("selectAll", true);
    else if (/^(Arrow|Page|Home|End|Escape|Tab)/.test(event.key)) emit("selectAll", false);
    else if (/^(Backspace|Delete)$/.test(event.key) && !box().value) emit("edit", { text: "" });
  });
  on("pointerdown", "", ({ button }) => button === 0 && emit("selectAll", false));

  on("change", "#files", ({ target }) => {
    const picker = /** @type {HTMLInputElement} */ (target);
    emit("addFiles", [...(picker.files ?? [])]);
    picker.value = ""; // so that the same file can be picked again
  });
  const folderPicker = filePicker({ webkitdirectory: true }, (files) => emit("addFolder", files));
  on("click", "#folder", () => folderPicker.click());
  const invite = (/** @type {boolean} */ on) =>
    document.getElementById("input")?.classList.toggle("dropping", on);
  // Anywhere on the page: a file that missed would replace the page, and the text with it.
  on("dragover", "", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    invite(true);
  });
  on("dragleave", "", () => invite(false));
  on("drop", "", (event) => {
    invite(false);
    if (hasFiles(event)) {
      event.preventDefault();
      addFilesOf(event, /** @type {DataTransfer} */ (event.dataTransfer));
    } else if (event.target === box()) {
      const point = document.caretPositionFromPoint?.(event.clientX, event.clientY);
      const at = point?.offsetNode === box() ? point.offset : box().value.length;
      insert(event, event.dataTransfer, "insertFromDrop", [at, at]);
    }
  });

  on("click", "#sample", () => emit("sample"));
  on("click", "#clear", () => {
    emit("clear");
    box().focus();
  });
}
