// What the build copied from the Python package, and the names of the tabs.
import { byId } from "./dom.js";

/** @import { Kind } from "../engine/replies.js" */
/**
 * @typedef {object} Option
 * @property {string} name
 * @property {Partial<Record<Kind, boolean | null>>} defaults null marks the region
 * @property {string} label
 * @property {boolean} cleaning whether it stands under "Cleaning"
 */

/**
 * @typedef {object} Catalog
 * @property {Record<Kind, string>} kinds the name of each one's tab
 * @property {Option[]} options
 * @property {string[]} schemes those of the links that are listed
 * @property {string[]} regions
 * @property {number} limit of all the text, in bytes
 */

/** @type {Catalog} */
export const CATALOG = JSON.parse(byId("catalog").textContent);

export const KINDS = /** @type {Kind[]} */ (Object.keys(CATALOG.kinds));

/** @type {Record<string, string>} */
export const TAB_NAMES = {
  ...CATALOG.kinds,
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
