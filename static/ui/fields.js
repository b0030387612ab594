// What the text fields share.
import { changeBetween } from "../changes.js";

/** @typedef {HTMLInputElement | HTMLTextAreaElement} Field */

/** @param {Field} field @returns {[number, number]} */
export function selectionOf({ selectionStart, selectionEnd }) {
  return [selectionStart ?? 0, selectionEnd ?? 0];
}

/**
 * Change only what differs, so that the caret and the scroll position stay.
 * @param {Field} field
 * @param {string} text
 */
export function showText(field, text) {
  if (field.value === text) return;
  const { start, end, length } = changeBetween(field.value, text);
  const [caret] = selectionOf(field);
  const mode = caret >= start && caret <= end ? "end" : "preserve";
  field.setRangeText(text.slice(start, start + length), start, end, mode);
}

/**
 * Keep a companion tool's field and its text in the store alike.
 * @param {import("../page.js").Page} page
 * @param {import("../catalog.js").Tool} tool
 * @param {Field} field
 */
export function connectToolField({ emit, draw }, tool, field) {
  /** @type {[number, number] | undefined} */
  let selection;
  field.addEventListener("beforeinput", () => (selection = selectionOf(field)));
  field.addEventListener("input", (event) => {
    const { inputType } = /** @type {InputEvent} */ (event);
    emit("editTool", tool, { text: field.value, inputType, selection });
  });
  draw(
    ({ toolTexts }) => [toolTexts[tool]],
    ({ toolTexts }) => {
      if (field.value === toolTexts[tool]) return;
      showText(field, toolTexts[tool]);
      field.focus(); // it was sent here
    },
  );
}

/**
 * Ctrl or ⌘ with a letter. Where the keys are not Latin, shortcuts go by their place.
 * @param {KeyboardEvent} event
 * @param {string} letter
 */
export function isShortcut({ ctrlKey, metaKey, altKey, key = "", code }, letter) {
  const isLetter = /^[ -~]/.test(key)
    ? key.toLowerCase() === letter
    : code === `Key${letter.toUpperCase()}`;
  return (ctrlKey || metaKey) && !altKey && isLetter;
}
