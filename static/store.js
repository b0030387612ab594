// All of the page's state. The controller changes it, and the widgets draw it.
import { CATALOG, KINDS, byKind, isKind } from "./catalog.js";

/** @import { Tool } from "./catalog.js" */
/** @import { EngineError } from "./engine/errors.js" */
/** @import { CompareMode, ContactsKept, ContactsPreview, EntitiesOptions, Excerpt, Kind, LinesOptions, PastedLink, Place, RedactionChoices, Reply, Row, View } from "./engine/requests.js" */
/** @import { Search } from "./engine/session.js" */
/** @import { Source } from "./engine/uploads.js" */
/** @import { Message } from "./messages/index.js" */

/**
 * A rich paste whose links are still to be read.
 * @typedef {{ id: number, html: string, failure?: EngineError }} RichPaste
 */
/** A file, or a paste that is too large for the box. @typedef {Source & { rich?: RichPaste }} Held */
/**
 * What the user has entered. It is replaced and never changed, so an old one serves for undo.
 * @typedef {object} Input
 * @property {number} id of the box's text as a source
 * @property {string} text
 * @property {PastedLink[]} links those of the rich pastes in the text
 * @property {(RichPaste & { start: number, end: number })[]} pastes
 * @property {number} hiddenLinks how many the last paste had behind words
 * @property {Held[]} held
 * @property {boolean} hasHostText whether the page around an embedded tool wrote any of the text
 * @property {boolean} cleared whether Clear made it
 */
/**
 * What is listed in place of a result or a near miss: values, its suggestions for null, or what was
 * written for an empty list.
 * @typedef {{ spellings: string[], values: string[] | null }} Repair
 */
/** @typedef {View & { context: boolean }} Filters */
/**
 * The options of a link audit. They are about one text, so they are not remembered.
 * With a null base, a page's stated address is used. An empty one turns that off.
 * @typedef {{ base: string | null, assets: boolean, merge: boolean }} Audit
 */
/**
 * A second paste, and files, which together are one list to compare with.
 * @typedef {{ mode: CompareMode, pasted?: Source, files: Source[] }} Comparison
 */
/**
 * `files` is how many were not read whole.
 * @typedef {import("./engine/requests.js").ExportAccount & { files: number }} Account
 */
/** @typedef {Message & { account?: Account }} Toast */
/** Something that went wrong, until it is dismissed. @typedef {Message | EngineError} Notice */
/**
 * @template {"parse_url" | "remove_duplicate_lines" | "convert_entities"} Name
 * @typedef {{ reply?: Reply<Name>, error?: EngineError, slow?: boolean }} Output
 */
/** A text that may be too long to show. @typedef {{ whole: Blob, start: string, isCut: boolean }} LongText */
/**
 * @typedef {object} Redaction
 * @property {LongText & { counts: Record<string, number>, unread: number, extension: string }} [made]
 * @property {EngineError} [failure]
 */
/**
 * @typedef {object} Work
 * @property {Kind} kind that of the open tab, or of the last one that had one
 * @property {Input} input
 * @property {boolean} allSelected whether the held pastes are selected along with the box's text
 * @property {boolean} touched whether the user has ever entered anything
 * @property {Filters} filters
 * @property {Audit} audit
 * @property {boolean} asksBase whether the dialog for a base is open
 * @property {Comparison} comparison
 * @property {{ kept: ContactsKept, preview?: ContactsPreview }} [contacts] while their dialog is open
 * @property {Redaction} [redaction] while its dialog is open
 * @property {number} [redactionProgress] from 0 to 1
 * @property {RedactionChoices} redacting what a redacted copy replaces
 * @property {{ text?: LongText, failure?: EngineError }} restored a reply, with its values put back
 * @property {Record<Kind, string[]>} unticked spellings, so that an untick outlasts any change
 * @property {Record<Kind, Repair[]>} repairs
 * @property {string} [editing] the value that is being edited
 * @property {Search} search
 * @property {{ row: Row, nth: number, place: Place }} [chosen]
 * @property {Excerpt} [marks] the box's text with its matches
 * @property {{ excerpt: Excerpt, place?: Place, source?: Source }} [excerpt]
 * @property {"filters" | "compare" | "export"} [drawer]
 * @property {boolean} reviewing whether the line of what needs a look is open
 * @property {boolean} everyKind whether an export has all kinds
 * @property {boolean} everyMatch whether a download has a row for each occurrence
 * @property {Record<Tool, string>} toolTexts
 * @property {LinesOptions} linesOptions
 * @property {EntitiesOptions} entitiesOptions
 * @property {{ "url-parser": Output<"parse_url">, "duplicate-lines": Output<"remove_duplicate_lines">, "html-entities": Output<"convert_entities"> }} outputs
 * @property {Notice[]} notices
 * @property {object[]} dismissed warnings of files, and failures of pastes
 * @property {Toast} [toast]
 * @property {EngineError} [exportFailure] until an export works
 * @property {string} [byHand] a text that the clipboard refused
 * @property {number} [saving] how much of the offline file has come, from 0 to 1
 * @property {EngineError} [saveFailure]
 */
/** @typedef {Omit<ReturnType<typeof import("./settings.js").readSettings>, "complaints">} Settings */
/** @typedef {Settings & Work} State */

/** @type {Input} */
export const NO_INPUT = {
  id: 0,
  text: "",
  links: [],
  pastes: [],
  hiddenLinks: 0,
  held: [],
  hasHostText: false,
  cleared: false,
};
/** @type {Filters} */
export const NO_FILTERS = {
  contains: "",
  excludes: "",
  domain: "",
  exclude_domain: "",
  scope: "all",
  network: "all",
  flagged: "all",
  order: "appearance",
  group: false,
  context: false,
};
/** @type {Audit} */
export const NO_AUDIT = { base: null, assets: true, merge: false };
/** @type {Comparison} */
export const NO_COMPARISON = { mode: "not_in", files: [] };
/** @type {Record<Kind, string[]>} */
export const ALL_TICKED = byKind(() => []);
/** @type {Record<Kind, Repair[]>} */
export const NO_REPAIRS = byKind(() => []);

export class Store {
  /** @type {Readonly<State>} */
  state;
  /** @type {(() => void)[]} */
  #watchers = [];

  /** @param {Settings & { complaints: Message[] }} settings */
  constructor({ complaints, ...settings }) {
    const phase = settings.startsOnFocus ? "waiting" : "loading";
    this.state = {
      ...settings,
      kind: [settings.tab, ...settings.tabs].find(isKind) ?? KINDS[0],
      input: NO_INPUT,
      allSelected: false,
      touched: false,
      filters: NO_FILTERS,
      audit: NO_AUDIT,
      asksBase: false,
      comparison: NO_COMPARISON,
      redacting: { kinds: [...CATALOG.redacted], words: [] },
      restored: {},
      unticked: ALL_TICKED,
      repairs: NO_REPAIRS,
      search: { phase, slow: false, facts: new Map(), counts: {} },
      reviewing: false,
      everyKind: false,
      everyMatch: false,
      toolTexts: { "url-parser": "", "duplicate-lines": "", "html-entities": "" },
      linesOptions: { sort: false, ignore_case: false, trim: false, drop_empty: false },
      entitiesOptions: { decode: false, numeric: false, non_ascii: true },
      outputs: { "url-parser": {}, "duplicate-lines": {}, "html-entities": {} },
      notices: complaints,
      dismissed: [],
    };
  }

  /** @param {Partial<State>} change */
  update(change) {
    this.state = { ...this.state, ...change };
    for (const watcher of this.#watchers) watcher();
  }

  /**
   * Call `react` now, and whenever one of the values that `select` picks is another.
   * @param {(state: State) => unknown[]} select
   * @param {(state: State) => void} react
   */
  watch(select, react) {
    /** @type {unknown[] | undefined} */
    let seen;
    const watcher = () => {
      const values = select(this.state);
      if (seen?.length === values.length && seen.every((value, at) => value === values[at])) return;
      seen = values;
      react(this.state);
    };
    this.#watchers.push(watcher);
    watcher();
  }
}
