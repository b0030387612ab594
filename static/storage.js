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

/**
 * Store one change. All else stays as it is stored, since another tab may have chosen it.
 * @param {object} change in which undefined takes a choice back
 * @param {object} chosen all of this tab's choices, for when nothing is stored yet
 */
export function writeStored(change, chosen) {
  const stored = readStored();
  const all = merged(stored.version ? stored : { version: VERSION, ...chosen }, change);
  try {
    if (!EMBEDDED) localStorage.setItem(KEY, JSON.stringify(all));
  } catch {
    // The choice still holds for this visit.
  }
}

/** @param {any} stored @param {unknown} change @returns {unknown} */
function merged(stored, change) {
  if (!change || typeof change !== "object") return change;
  const kept = typeof stored === "object" ? stored : {};
  const changed = Object.entries(change).map(([key, value]) => [key, merged(kept?.[key], value)]);
  return { ...kept, ...Object.fromEntries(changed) };
}

export function firstLanguage() {
  const asked = new URLSearchParams(location.search).get("lang");
  return matchLanguage([asked, readStored().language, ...navigator.languages], LANGUAGES) ?? "en";
}
