// The requests that app/linksift/_bridge answers: the arguments of each, and its reply.

/** The name of a row in app/linksift/_kinds.py. */
export type Kind = string;
export type Options = Record<string, boolean | string | null>;

/**
 * "input" is the user's to repair and "stale" is no fault. "snapshot" asks for a cold start.
 * "load" is about Python itself, and "pack" about a part that a request needs.
 */
export type ErrorCode = "input" | "stale" | "snapshot" | "load" | "pack" | "memory" | "crash";

/** A cause. Its words are the message `problem.<code>`. */
export interface Problem {
  code: string;
  /** The file, and the attachments that lead to the part. */
  where?: string;
  values?: Record<string, string | number>;
}

export interface View {
  contains: string;
  excludes: string;
  domain: string;
  exclude_domain: string;
  scope: string;
  network: string;
  flagged: string;
  order: string;
  group: boolean;
  /** To sort in. */
  language?: string;
}

export interface Counts {
  found: number;
  repeats: number;
}

export interface FileFacts {
  format: string;
  encoding: string | null;
  guessed: boolean;
  hidden_links: number;
  warnings: Problem[];
}

/** A link of a rich paste. The page only keeps it, and sends it back with the text. */
export type PastedLink = unknown;

/** The words before a match, the match as written, and the words after it. */
export type Context = [string, string, string];

/** Where a match is. `within` has the kind and name of each part, like `["page", 3]`. */
export interface Location {
  file: string;
  line: number;
  within: [string, string | number][];
}

export interface Row {
  item: number;
  value: string;
  label: string;
  count: number;
  /** Those of the near-repeats that were merged into it. */
  spellings: string[];
  notes: string[];
  suggestions: string[];
  /** Whether its suggestion makes it live. */
  defanged: boolean;
  original: string | null;
  /** Whether a default made the value of its original, which the user may then ask for. */
  restored: boolean;
  /** The spellings of the repairs that gave this row. */
  repaired_as: string[];
  /** The unticked spellings that stood for this row when it was fetched. */
  unticked_as: string[];
  /** Set on the first row of a group. */
  group?: { host: string; size: number };
  place?: Location & { context: Context };
}

/** An item, and the start and end of one of its matches in UTF-16 units. */
export type Mark = [number, number, number];

export interface Excerpt {
  text: string;
  marks: Mark[];
  /** Whether the source has more than this. */
  partial: boolean;
}

export interface Place extends Location {
  source: number;
  context: Context;
  /** In UTF-16 units of the whole source. */
  start: number;
  end: number;
  /** The text around the match, and where in it the match starts. */
  excerpt: Excerpt;
  excerpt_start: number;
}

/** How many things of each sort the text holds, and the list lacks. */
export interface Hints {
  suggestions: number;
  /** Results that could be made live. */
  defanged: number;
  other_schemes: number;
  wrapped: number;
  national: number;
  /** The one that the text supports. */
  region: string | null;
}

/** What to list in place of each spelling. Null takes its suggestions, and [] what was written. */
export type Repairs = Record<string, string[] | null>;

export interface Assessment {
  /** Of the results that are shown and ticked. */
  flagged: number;
  hints: Hints;
  near_miss_total: number;
  near_misses: (Location & { value: string; reason: string; suggestions: string[] })[];
}

/** What takes a reading of the markup, or of the text to compare with. */
export interface Details {
  /** How many relative links wait for a base, and the one that the page states. */
  relative: number;
  base: string | null;
  /** The one that the user gave, or else that a source states. */
  base_in_use: string | null;
  /** How many links with a path lack a scheme, and the first of them. */
  bare: number;
  bare_example: string;
  other: { found: number; unread: number };
}

/** How many results an export leaves out for each cause, and how many in it need a look. */
export type ExportAccount = Record<
  "compared" | "filtered" | "unticked" | "unread" | "flagged" | "passwords",
  number
>;

export type CompareMode = "not_in" | "also_in" | "only_there";

export type Contact = Record<"name" | "organisation" | "job_title" | "website", string> &
  Record<"email" | "phone" | "fax", { value: string; notes: string[]; type: string }[]>;

export type ContactsKept = { keep_opted_out?: boolean; keep_unowned?: boolean };

export interface ContactsPreview {
  count: number;
  flagged: number;
  /** Addresses and numbers that belong to nobody. */
  left_out: number;
  /** The first of those. */
  unowned: string[];
  /** How many people a list to leave out, a mark in their row, or the filters and ticks removed. */
  listed: number;
  opted_out: number;
  filtered: number;
  /** The first columns that hold such marks. */
  opt_out_columns: string[];
  /** The first ones. */
  contacts: Contact[];
}

export interface Selection {
  shown: number;
  unticked: number;
  hosts: [string, number][];
  /** What in the domain filters was not understood. */
  unclear: string[];
  /** Whether the remembered region was not applied, since the text does not support it. */
  region_withheld: boolean;
}

export interface UrlParts {
  parts: [string, string][];
  query: [string, string][];
  warnings: Problem[];
}

type Selecting = { kind: Kind; view: View; unticked: string[] };
type Exporting = { format: string; view: View; unticked: Record<Kind, string[]> };

interface Requests {
  arrange(args: { ids: number[] }): { room: number };
  set_text(args: { id: number; name: string; links?: PastedLink[] }): {};
  set_file(args: { id: number; name: string; encoding?: string }): FileFacts;
  /** Its content is the files' bytes, one after another. */
  set_files(args: { files: { id: number; name: string; encoding?: string; size: number }[] }): {
    facts: (FileFacts | { problem: Problem } | null)[];
  };
  expect_file(args: {}): {};
  rich_paste(args: {}): { text: string; links: PastedLink[]; hidden_links: number };
  scan(args: {
    kind: Kind;
    options: Options;
    repairs?: Repairs;
    others?: number[];
    compare?: CompareMode;
    region_is_remembered?: boolean;
  }): {
    progress: number;
    counts?: Counts;
  };
  kinds_to_share(args: { kinds: Kind[] }): { kinds: Kind[] };
  give_scans(args: { kind: Kind }): {};
  take_scans(args: {}): {};
  select(args: Selecting): Selection;
  rows(args: { kind: Kind; start: number; stop: number; context: boolean }): {
    rows: Row[];
    labelled: boolean;
  };
  spellings(args: { kind: Kind; value: string }): { spellings: string[] };
  assessment(args: { kind: Kind; browser_region?: string }): { assessment?: Assessment };
  details(args: { kind: Kind }): { details?: Details };
  with_suggestions(args: { kind: Kind; defanged: boolean }): { values: string[] };
  excerpt(args: { kind: Kind; id: number; length: number }): Excerpt;
  locate(args: { kind: Kind; item: number; nth: number }): Place;
  export(args: Exporting & { kinds: Kind[]; each?: boolean }): { count: number };
  account(args: Omit<Exporting, "format"> & { kinds: Kind[] }): { account?: ExportAccount };
  /** Only the format "preview" gives more than the count. */
  contacts(args: Exporting & ContactsKept): ContactsPreview;
  host_totals(args: Selecting): { count: number };
  link_changes(args: { kind: Kind }): { count: number };
  /** Its content is the key so far, which the page only keeps and sends back. */
  start_redaction(
    args: RedactionChoices & { ids: number[]; keep: Record<Kind, string[]>; region: string | null },
  ): { unread: number; extension: string };
  /** Its data is the key, which only the last slice has, and then the next text of the copy. */
  redact(args: {}): {
    is_first: boolean;
    key_size: number;
    progress?: number;
    counts?: Record<string, number>;
  };
  /** Its content is the key, and then the text. */
  restore(args: { key_size: number }): {};
  key_file(args: {}): {};
  parse_url(args: {}): UrlParts;
  remove_duplicate_lines(args: { language: string } & LinesOptions): Counts & { empty: number };
  convert_entities(args: EntitiesOptions): {};
}

export type RedactionChoices = { kinds: string[]; words: string[] };
export type LinesOptions = Record<"sort" | "ignore_case" | "trim" | "drop_empty", boolean>;
export type EntitiesOptions = Record<"decode" | "numeric" | "non_ascii", boolean>;

export type RequestName = keyof Requests;
export type Args<Name extends RequestName> = Parameters<Requests[Name]>[0];
export type Reply<Name extends RequestName> = ReturnType<Requests[Name]> & {
  data: Uint8Array<ArrayBuffer>;
};
