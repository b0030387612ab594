// The options and the theme: defaults, then what was remembered, then the address's parameters.
import { CATALOG, KINDS, TAB_NAMES, byKind, isKind } from "./catalog.js";
import { EMBEDDED } from "./frame.js";

/** @import { Kind, Options } from "../engine/replies.js" */

const STORAGE_KEY = "linksift";
const STORAGE_VERSION = 1;
const THEMES = ["auto", "light", "dark"];
/** @type {Record<string, boolean>} */
const SWITCH = { "": true, 1: true, true: true, on: true, 0: false, false: false, off: false };

export class Settings {
  /** @type {Record<Kind, Options>} */
  options = byKind(() => ({}));
  theme = "auto";
  accent = "";
  tabs = Object.keys(TAB_NAMES);
  firstTab = "url";
  /**
   * What was wrong with the parameters.
   * @type {string[]}
   */
  complaints = [];
  /** Only what the user chose is remembered, never a default or a parameter. */
  #chosen = {
    version: STORAGE_VERSION,
    theme: "auto",
    options: byKind(() => /** @type {Options} */ ({})),
  };

  /** @param {URLSearchParams} parameters */
  constructor(parameters) {
    const stored = readStored();
    if (THEMES.includes(stored.theme)) this.theme = this.#chosen.theme = stored.theme;
    for (const { name, defaults } of CATALOG.options) {
      for (const kind of KINDS.filter((kind) => kind in defaults)) {
        const value = stored.options?.[kind]?.[name];
        const valid = defaults[kind] === null ? isRegion(value) : typeof value === "boolean";
        if (valid) this.#chosen.options[kind][name] = value;
        this.options[kind][name] = valid ? value : defaults[kind];
      }
    }
    this.#readLook(parameters);
    this.#readOptions(parameters);
  }

  /** @param {Kind} kind @param {string} name @param {boolean | string | null} value */
  setOption(kind, name, value) {
    this.options[kind][name] = this.#chosen.options[kind][name] = value;
    writeStored(this.#chosen);
  }

  /** @param {string} theme */
  setTheme(theme) {
    this.theme = this.#chosen.theme = theme;
    writeStored(this.#chosen);
  }

  /** @param {URLSearchParams} parameters */
  #readLook(parameters) {
    /** @param {string} name @param {(value: string) => boolean} valid @param {string} expected */
    const read = (name, valid, expected) => {
      const value = parameters.get(name);
      if (value === null || valid(value)) return value;
      this.#complain(name, expected);
      return null;
    };
    const list = (/** @type {string} */ names) => [...new Set(names.trim().split(/[\s,]+/))];
    const { tabs } = this;
    const known = (/** @type {string} */ names) => list(names).every((tab) => tabs.includes(tab));
    this.tabs = list(read("tabs", known, `a list of ${tabs.join(", ")}`) ?? tabs.join());
    const shown = (/** @type {string} */ tab) => this.tabs.includes(tab);
    this.firstTab = read("kind", shown, `one of ${this.tabs.join(", ")}`) ?? this.tabs[0];
    this.theme = read("theme", (name) => THEMES.includes(name), THEMES.join(", ")) ?? this.theme;
    const isColour = (/** @type {string} */ text) => /^#?([\da-f]{3}){1,2}$/i.test(text);
    this.accent = read("accent", isColour, "a colour like #0f766e")?.replace("#", "") ?? "";
  }

  /** @param {URLSearchParams} parameters */
  #readOptions(parameters) {
    for (const { name, defaults } of CATALOG.options) {
      const text = parameters.get(name);
      if (text === null) continue;
      const first = this.firstTab;
      const kinds =
        isKind(first) && first in defaults ? [first] : KINDS.filter((kind) => kind in defaults);
      const takesRegion = defaults[kinds[0]] === null;
      const value = takesRegion ? text.toUpperCase() : SWITCH[text.toLowerCase()];
      if (takesRegion ? isRegion(value) : typeof value === "boolean") {
        for (const kind of kinds) this.options[kind][name] = value;
      } else {
        this.#complain(name, takesRegion ? "a two-letter code such as GB" : "1 or 0");
      }
    }
  }

  /** @param {string} name @param {string} expected */
  #complain(name, expected) {
    this.complaints.push(`The setting “${name}” was ignored. It takes ${expected}.`);
  }
}

/** @param {any} value */
function isRegion(value) {
  return CATALOG.regions.includes(value);
}

/** An embedded tool follows its host's attributes alone. Storage may also be blocked. */
function readStored() {
  try {
    const stored = EMBEDDED ? null : JSON.parse(localStorage.getItem(STORAGE_KEY) ?? "null");
    return stored?.version === STORAGE_VERSION ? stored : {};
  } catch {
    return {};
  }
}

/** @param {object} chosen */
function writeStored(chosen) {
  try {
    if (!EMBEDDED) localStorage.setItem(STORAGE_KEY, JSON.stringify(chosen));
  } catch {
    // The choice still holds for this visit.
  }
}
