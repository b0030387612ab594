// What the build copied into the page: from the Python package, and about the release.

/** @import { Kind } from "./engine/requests.js" */
/**
 * @typedef {object} Option
 * @property {string} name
 * @property {Partial<Record<Kind, boolean | null>>} defaults null marks the region
 * @property {boolean} cleaning whether it stands under "Cleaning"
 * @property {boolean} shared whether it is one setting for all kinds
 */
/**
 * @typedef {object} Catalog
 * @property {Record<Kind, string>} kinds each one's name in the name of a download
 * @property {Option[]} options
 * @property {string[]} schemes those of the links that are listed
 * @property {string[]} regions
 * @property {number} limit of all the text, in bytes
 * @property {string} litter a pattern for the names in a folder that are not the user's own
 * @property {string[]} noText the codes of the problems that mean a file has no text
 * @property {string[]} noLoss those after which nothing of a file is missing
 * @property {string[]} harmless those that a list to compare with may have
 * @property {Record<string, import("./messages/index.js").Messages>} messages by language
 * @property {string} release the path of its folder, on the hosted page
 * @property {Record<string, import("./engine/release-file.js").Sizes>} sizes of the files in that folder
 * @property {number} savedSize roughly that of the saved file
 */

/** @type {Catalog} */
export const CATALOG = JSON.parse(document.getElementById("catalog")?.textContent ?? "");

export const KINDS = /** @type {Kind[]} */ (Object.keys(CATALOG.kinds));
export const TOOLS = /** @type {const} */ (["url-parser", "duplicate-lines", "html-entities"]);

/** @typedef {(typeof TOOLS)[number]} Tool */
/** @typedef {Kind | Tool} Tab */

/**
 * The companion tools that can do something with each kind. No domain or number needs an entity.
 * @type {Record<Kind, Tool[]>}
 */
export const TOOLS_FOR = {
  url: [...TOOLS],
  email: ["duplicate-lines", "html-entities"],
  domain: ["duplicate-lines"],
  phone: ["duplicate-lines"],
};

/** @param {string} tab @returns {tab is Kind} */
export function isKind(tab) {
  return /** @type {string[]} */ (KINDS).includes(tab);
}

/** @param {Option} option */
export function kindsWith({ defaults }) {
  return KINDS.filter((kind) => kind in defaults);
}

/** @template T @param {(kind: Kind) => T} make @returns {Record<Kind, T>} */
export function byKind(make) {
  return /** @type {Record<Kind, T>} */ (
    Object.fromEntries(KINDS.map((kind) => [kind, make(kind)]))
  );
}
