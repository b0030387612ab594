// How the page starts: defaults, then what was remembered, then the address's parameters.
import { CATALOG, KINDS, TOOLS, byKind, isKind, kindsWith } from "./catalog.js";
import { LANGUAGES } from "./messages/index.js";
import { matchLanguage } from "./messages/match.js";
import { firstLanguage, readStored } from "./storage.js";
import { LOOK, THEMES, presetTheme } from "./ui/look.js";

/** @import { Tab } from "./catalog.js" */
/** @import { Kind, Options } from "./engine/requests.js" */
/** @import { Message } from "./messages/index.js" */
/**
 * Only what the user chose is remembered, never a default or a parameter.
 * @typedef {{ theme: string, options: Record<Kind, Options>, language?: string }} Choices
 */

const SWITCH = { "": true, 1: true, true: true, on: true, 0: false, false: false, off: false };

/** @param {URLSearchParams} parameters */
export function readSettings(parameters) {
  const given = new Parameters(parameters);
  const choices = storedChoices();
  const tabs = given.tabs();
  const tab = given.oneOf("kind", tabs) ?? tabs[0];
  given.read("lang", (tag) => matchLanguage([tag], LANGUAGES), { choices: LANGUAGES.join(", ") });
  given.oneOf("theme", THEMES);
  for (const [name, { parse, example }] of Object.entries(LOOK))
    given.read(name, parse, { example });
  return {
    tabs,
    tab,
    choices,
    language: firstLanguage(),
    theme: presetTheme(parameters) ?? choices.theme,
    options: optionsOf(choices, given, tab),
    /**
     * A region that was chosen for an earlier text is applied only if this one supports it.
     * @type {"preset" | "chosen" | "remembered"}
     */
    regionOrigin: region(parameters.get("region")?.toUpperCase()) ? "preset" : "remembered",
    startsOnFocus: given.oneOf("start", ["view", "focus"]) === "focus",
    complaints: given.complaints,
  };
}

class Parameters {
  /**
   * What was wrong with them.
   * @type {Message[]}
   */
  complaints = [];
  #parameters;

  /** @param {URLSearchParams} parameters */
  constructor(parameters) {
    this.#parameters = parameters;
  }

  /**
   * @template T
   * @param {string} name
   * @param {(text: string) => T | undefined} parse
   * @param {{ choices: string } | { example: string }} expected
   */
  read(name, parse, expected, key = "example" in expected ? "setting.example" : "setting.choice") {
    // After its language, an embed names the one that it was asked for, if there is none such.
    const text = this.#parameters.getAll(name).at(name === "lang" ? -1 : 0);
    if (text === undefined) return undefined;
    const value = parse(text);
    if (value === undefined) this.complaints.push({ key, values: { name, ...expected } });
    return value;
  }

  /** @template {string} T @param {string} name @param {T[]} choices */
  oneOf(name, choices) {
    const parse = (/** @type {string} */ text) => choices.find((choice) => choice === text);
    return this.read(name, parse, { choices: choices.join(", ") });
  }

  tabs() {
    const all = [...KINDS, ...TOOLS];
    const parse = (/** @type {string} */ text) => {
      const tabs = /** @type {Tab[]} */ ([...new Set(text.trim().split(/[\s,]+/))]);
      return tabs.every((tab) => all.includes(tab)) ? tabs : undefined;
    };
    return this.read("tabs", parse, { choices: all.join(", ") }, "setting.list") ?? all;
  }
}

/** @returns {Choices} */
function storedChoices() {
  const stored = readStored();
  const options = byKind(() => /** @type {Options} */ ({}));
  for (const option of CATALOG.options) {
    const kinds = kindsWith(option);
    const storedFor = (/** @type {Kind} */ kind) => stored.options?.[kind]?.[option.name];
    for (const kind of kinds) {
      // A shared option may be stored for one kind alone.
      const all = option.shared ? kinds.map(storedFor) : [storedFor(kind)];
      const value = all.includes(true) || all.find((each) => each !== undefined);
      const valid = option.defaults[kind] === null ? region(value) : typeof value === "boolean";
      if (valid) options[kind][option.name] = value;
    }
  }
  const theme = THEMES.includes(stored.theme) ? stored.theme : "auto";
  return { theme, options, language: LANGUAGES.find((each) => each === stored.language) };
}

/** @param {Choices} choices @param {Parameters} given @param {Tab} firstTab */
function optionsOf(choices, given, firstTab) {
  const options = byKind(() => /** @type {Options} */ ({}));
  for (const option of CATALOG.options) {
    const { name, defaults, shared } = option;
    const kinds = kindsWith(option);
    const value =
      defaults[kinds[0]] === null
        ? given.read(name, (text) => region(text.toUpperCase()), { example: "GB" })
        : given.read(name, onOrOff, { choices: "1, 0" });
    const forFirstTab = !shared && isKind(firstTab) && firstTab in defaults;
    for (const kind of kinds) {
      const preset = forFirstTab && kind !== firstTab ? undefined : value;
      // With no decoding the list is as written, unless unwrapping is asked for.
      const usual = name === "unwrap" ? options[kind].decode : defaults[kind];
      options[kind][name] = preset ?? choices.options[kind][name] ?? usual ?? null;
    }
  }
  return options;
}

/** @param {unknown} value */
function region(value) {
  return CATALOG.regions.find((code) => code === value);
}

/** @param {string} text */
function onOrOff(text) {
  return Object.entries(SWITCH).find(([word]) => word === text.toLowerCase())?.[1];
}
