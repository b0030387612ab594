// The regions of phone numbers: their names, and their picker.
import { CATALOG } from "../catalog.js";
import { language, t } from "../messages/index.js";
import { select } from "./dom.js";

/** It only breaks ties: a browser's language says little about whose numbers these are. */
export const BROWSER_REGION = browserRegion();

const names = () => new Intl.DisplayNames(language(), { type: "region" });

/** @param {string} code */
export const regionName = (code) => names().of(code) ?? code;

export function regionPicker() {
  const [named, { compare }] = [names(), new Intl.Collator(language())];
  const regions = CATALOG.regions
    .map((code) => /** @type {[string, string]} */ ([code, named.of(code) ?? code]))
    .sort((a, b) => compare(a[1], b[1]));
  return Object.assign(select([["", t("region.none")], ...regions]), { id: "region" });
}

function browserRegion() {
  try {
    const { region } = new Intl.Locale(navigator.language).maximize();
    return CATALOG.regions.find((code) => code === region);
  } catch {
    return undefined; // not a language tag
  }
}
