// The page's words, in the language that its root element names.
import { CATALOG } from "../catalog.js";

/** @typedef {Record<string, string | Partial<Record<Intl.LDMLPluralRule, string>>>} Messages */
/** @typedef {Record<string, string | number>} Values */
/** Words that are yet to be put into a language. @typedef {{ key: string, values?: Values }} Message */

export const LANGUAGES = Object.keys(CATALOG.languages);

const ATTRIBUTES = { label: "aria-label", placeholder: "placeholder" };

export const language = () => document.documentElement.lang;

// A browser that translates the page may name a language that has not come.
const words = () => CATALOG.messages[language()] ?? Object.values(CATALOG.messages)[0];

/**
 * A message with its `{places}` filled in. `count` chooses among its plural forms.
 * @param {string} key
 * @param {Values} [values]
 * @param {(value: number) => string} [writeNumber]
 */
export function t(key, values = {}, writeNumber = number) {
  const entry = words()[key];
  if (!entry) throw new Error(`There is no message ${key}.`);
  const template =
    typeof entry === "string"
      ? entry
      : (entry[new Intl.PluralRules(language()).select(Number(values.count))] ?? entry.other);
  return String(template).replace(/\{(\w+)\}/g, (_, name) => {
    const value = values[name];
    return typeof value === "number" ? writeNumber(value) : value;
  });
}

/** @param {string} key */
export function hasMessage(key) {
  return key in words();
}

/** @param {number} value @param {Intl.NumberFormatOptions} [style] */
export function number(value, style) {
  return value.toLocaleString(language(), style);
}

/** @param {string[]} items */
export function listOf(items) {
  return new Intl.ListFormat(language()).format(items);
}

/**
 * Change the language, and with it each element that names its words by `data-text` or the like.
 * @param {string} chosen
 */
export function useLanguage(chosen) {
  document.documentElement.lang = chosen;
  for (const element of document.querySelectorAll("[data-text]")) {
    element.textContent = t(element.getAttribute("data-text") ?? "");
  }
  for (const [name, attribute] of Object.entries(ATTRIBUTES)) {
    for (const element of document.querySelectorAll(`[data-${name}]`)) {
      element.setAttribute(attribute, t(element.getAttribute(`data-${name}`) ?? ""));
    }
  }
}
