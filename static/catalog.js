// What the build copied into the page: from the Python package, and about the release.

/** @import { Kind } from "./engine/requests.js" */
/**
 * @typedef {object} Option
 * @property {string} name
 * @property {Partial<Record<Kind, boolean | null>>} defaults null marks the region
 * @property {boolean} cleaning whether it stands under "Clean up the list"
 * @property {boolean} shared whether it is one setting for all kinds
 */
/**
 * A kind's row in the Python package.
 * @typedef {object} KindFacts
 * @property {string} plural in lower case, the name of a download
 * @property {boolean} has_host
 * @property {boolean} is_link
 * @property {boolean} is_numeric
 * @property {boolean} reaches_a_person
 * @property {Tool[]} tools the companion tools that can do something with it
 */
/**
 * @typedef {object} Catalog
 * @property {Record<Kind, KindFacts>} kinds
 * @property {Option[]} options
 * @property {string[]} schemes those of the links that are listed
 * @property {string[]} regions
 * @property {string[]} redacted the kinds that a redacted copy replaces by default
 * @property {number} limit of all the text, in bytes
 * @property {string} ignored_files a pattern for the names in a folder that are not the user's own
 * @property {string[]} noText the codes of the problems that mean a file has no text
 * @property {string[]} noLoss those after which nothing of a file is missing
 * @property {string[]} harmless those that a list to compare with may have
 * @property {Record<string, import("./messages/index.js").Messages>} messages by language, those that have come
 * @property {Record<string, string>} languages each one's "language.name", by its tag
 * @property {Record<string, string>} folders of each tab's page, on the hosted site
 * @property {string} siteUrl the hosted site's public address, if the build was given it
 * @property {string} release the path of its folder, on the hosted page
 * @property {Record<string, import("./engine/release-file.js").Sizes>} sizes of the files in that folder
 * @property {number} savedSize roughly that of the saved file
 */

/** @type {Catalog} */
export const CATALOG = JSON.parse(document.getElementById("catalog")?.textContent ?? "");

export const KINDS = Object.keys(CATALOG.kinds);
export const CONTACT_KINDS = KINDS.filter((kind) => CATALOG.kinds[kind].reaches_a_person);
export const TOOLS = /** @type {const} */ (["url-parser", "duplicate-lines", "html-entities"]);

/** @typedef {(typeof TOOLS)[number]} Tool */
/** @typedef {Kind | Tool} Tab */

/** @param {string} tab */
export function isKind(tab) {
  return KINDS.includes(tab);
}

/** @param {string} tab @returns {tab is Tool} */
export function isTool(tab) {
  return TOOLS.some((tool) => tool === tab);
}

/** @param {Option} option */
export function kindsWith({ defaults }) {
  return KINDS.filter((kind) => kind in defaults);
}

/** @template T @param {(kind: Kind) => T} make @returns {Record<Kind, T>} */
export function byKind(make) {
  return Object.fromEntries(KINDS.map((kind) => [kind, make(kind)]));
}
