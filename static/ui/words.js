// Wording that several widgets share.
import { language, number, t } from "../messages/index.js";
import { element, fill } from "./dom.js";

/** @import { Location } from "../engine/requests.js" */
/** @import { Message } from "../messages/index.js" */

const LONGEST_SHOWN = 600;

/**
 * @param {import("../engine/requests.js").Counts} counts
 * @param {(Message | false)[]} more
 */
export function countsLine({ found, repeats }, ...more) {
  const parts = [
    { key: "status.found", values: { count: found } },
    { key: "status.repeats", values: { count: repeats } },
    ...more,
  ];
  // Scripts read the English status, so its digits stay unbroken. `showStatus` spaces them.
  const write = language() === "en" ? String : number;
  return parts
    .flatMap((part) => (part ? t(part.key, part.values, write) : []))
    .join(t("status.separator"));
}

/**
 * A status is read out whenever it is redrawn, so the same words are left alone.
 * @param {HTMLElement} status
 * @param {string} line
 */
export function showStatus(status, line) {
  if (status.textContent === line) return;
  const groups = line.split(/(?<=\d)(?=(?:\d{3})+\b)/);
  const spans = groups.map((group, at) =>
    element("span", { className: at ? "thousands" : "" }, group),
  );
  fill(status, ...spans);
}

/**
 * What a companion tool's status says while it has no output.
 * @param {import("../store.js").State} state
 * @param {import("../catalog.js").Tool} tool
 */
export function toolStatus({ search: { phase }, outputs }, tool) {
  const { reply, error, slow } = outputs[tool];
  if (reply) return undefined;
  if (phase === "waiting" || phase === "loading") return t(`status.${phase}`);
  if (slow) return t("status.working");
  return t(
    phase === "failed" || (error && error.code !== "input") ? "status.failed" : "status.ready",
  );
}

/** @param {number} bytes */
export function fileSize(bytes) {
  if (bytes < 1024) return number(bytes, { style: "unit", unit: "byte", unitDisplay: "long" });
  if (bytes < 2 ** 20) return number(Math.round(bytes / 1024), { style: "unit", unit: "kilobyte" });
  return number(bytes / 2 ** 20, { style: "unit", unit: "megabyte", maximumFractionDigits: 1 });
}

/** A line's number helps only where no page, cell or message is known. @param {Location} location */
export function placeName({ file, line, within }) {
  if (!within.length) return t(file ? "place.file_line" : "place.line", { file, line });
  const parts = within.map(([kind, name]) =>
    typeof name === "string" ? name : t(`place.within.${kind}`, { number: name }),
  );
  return [file, ...parts].filter(Boolean).join(" › ");
}

/**
 * A value for display. Copies and downloads always have all of it.
 * @param {string} value
 */
export function shortened(value) {
  const count = value.length - LONGEST_SHOWN;
  return count > 0 ? t("result.shortened", { value: value.slice(0, LONGEST_SHOWN), count }) : value;
}

/** @param {import("../engine/requests.js").Context} context */
export function contextLine([before, match, after]) {
  return element("span", { className: "context" }, before, element("b", {}, match), after);
}
