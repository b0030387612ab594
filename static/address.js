// The hosted site's addresses: [language/][tool/] under its root. The address, not the markup, says
// which page this is, because the service worker answers every one with the same copy.
import { CATALOG } from "./catalog.js";
import { LANGUAGES } from "./messages/index.js";
import { matchLanguage } from "./messages/match.js";
import { firstLanguage, readStored } from "./storage.js";

export const ROOT = new URL(".", document.baseURI);
const folders = location.pathname.slice(ROOT.pathname.length).split("/");

/** What the address named when the page opened. */
export const OPENED = {
  language: LANGUAGES.find((language) => language === folders[0]),
  tab: Object.keys(CATALOG.folders).find((tab) => folders.includes(CATALOG.folders[tab])),
};

/** @param {string} language @param {string} [tab] */
export function pathOf(language, tab) {
  return (language === "en" ? "" : `${language}/`) + (tab ? `${CATALOG.folders[tab]}/` : "");
}

/** Only the home page follows the browser's language. A link to any other has named one. */
export function wantedLanguage() {
  if (!OPENED.language && !OPENED.tab) return firstLanguage();
  const asked = new URLSearchParams(location.search).get("lang");
  return matchLanguage([asked, OPENED.language, readStored().language], LANGUAGES) ?? "en";
}
