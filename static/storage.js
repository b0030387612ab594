// What the user chose, kept between visits. An embedded tool follows its host alone.
import { EMBEDDED } from "./frame.js";
import { LANGUAGES } from "./messages/index.js";
import { matchLanguage } from "./messages/match.js";

const KEY = "linksift";
const VERSION = 1;

/** Nothing in it is checked yet. @returns {Record<string, any>} */
export function readStored() {
  try {
    const stored = EMBEDDED ? null : JSON.parse(localStorage.getItem(KEY) ?? "null");
    return stored?.version === VERSION ? stored : {};
  } catch {
    return {}; // storage is blocked, or holds something else
  }
}

/** @param {object} chosen */
export function writeStored(chosen) {
  try {
    if (!EMBEDDED) localStorage.setItem(KEY, JSON.stringify({ version: VERSION, ...chosen }));
  } catch {
    // The choice still holds for this visit.
  }
}

export function firstLanguage() {
  const asked = new URLSearchParams(location.search).get("lang");
  return matchLanguage([asked, readStored().language, ...navigator.languages], LANGUAGES) ?? "en";
}
