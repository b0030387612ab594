// Small pieces of wording that several widgets share.
import { element } from "./dom.js";

const LONGEST_SHOWN = 600;

/** @param {number} count @param {string} one @param {string} [many] */
export function plural(count, one, many = `${one}s`) {
  return `${count} ${count === 1 ? one : many}`;
}

/** @param {import("../engine/replies.js").Counts} counts */
export function foundAndRepeats({ found, repeats }) {
  return `${found} found, ${plural(repeats, "repeat")} removed`;
}

/** @param {number} bytes */
export function fileSize(bytes) {
  if (bytes < 1024) return plural(bytes, "byte");
  if (bytes < 2 ** 20) return `${Math.round(bytes / 1024)} kB`;
  return `${Number((bytes / 2 ** 20).toFixed(1))} MB`;
}

/** @param {{ file: string, line: number }} place */
export function placeName({ file, line }) {
  return file ? `${file}, line ${line}` : `Line ${line}`;
}

/**
 * A value for display. Copies and downloads always have all of it.
 * @param {string} value
 */
export function shortened(value) {
  const more = value.length - LONGEST_SHOWN;
  return more > 0 ? `${value.slice(0, LONGEST_SHOWN)} [and ${more} more characters]` : value;
}

/** @param {import("../engine/replies.js").Context} context */
export function contextLine([before, match, after]) {
  return element("span", { className: "context" }, before, element("b", {}, match), after);
}
