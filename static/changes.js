// The box's size limit, and what an edit did to a text.

// With more than this, a browser's text box makes the whole tab sluggish.
export const BOX_LIMIT = 500_000;

/** `before.slice(start, end)` gave way to `length` new characters. */
/** @typedef {{ start: number, end: number, length: number }} Change */

/**
 * The smallest change that explains an edit.
 * @param {string} before
 * @param {string} after
 * @param {[number, number]} [selection] was replaced too, even where the same was put back
 * @returns {Change}
 */
export function changeBetween(before, after, selection = [before.length, 0]) {
  const shorter = Math.min(before.length, after.length);
  let start = 0;
  while (start < Math.min(shorter, selection[0]) && before[start] === after[start]) start++;
  let tail = 0;
  const longestTail = Math.min(shorter - start, before.length - selection[1]);
  while (tail < longestTail && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return { start, end: before.length - tail, length: after.length - tail - start };
}

/** As a text box has them. @param {string} text */
export function withBoxLineEnds(text) {
  return text.replace(/\r\n?/g, "\n");
}
