// What the build copied from the Python package, and the names of the tabs.
import { byId } from "./dom.js";

/** @import { Kind } from "../engine/replies.js" */
/**
 * @typedef {object} Option
 * @property {string} name
 * @property {Partial<Record<Kind, boolean | null>>} defaults null marks the region
 * @property {string} label
 */

/** @type {{ options: Option[], regions: string[], limit: number }} */
export const CATALOG = JSON.parse(byId("catalog").textContent);

/** @type {Kind[]} */
export const KINDS = ["url", "email", "domain", "phone"];

/** @type {Record<string, string>} */
export const TAB_NAMES = {
  url: "URLs",
  email: "Emails",
  domain: "Domains",
  phone: "Phones",
  "url-parser": "URL Parser",
  "duplicate-lines": "Remove Duplicate Lines",
  "html-entities": "HTML Entities",
};

/** @param {string} tab @returns {tab is Kind} */
export function isKind(tab) {
  return /** @type {string[]} */ (KINDS).includes(tab);
}

/** @template T @param {(kind: Kind) => T} make @returns {Record<Kind, T>} */
export function byKind(make) {
  return /** @type {Record<Kind, T>} */ (
    Object.fromEntries(KINDS.map((kind) => [kind, make(kind)]))
  );
}
