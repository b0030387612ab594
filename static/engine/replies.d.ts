// The requests that app/linksift/_bridge answers, and what each answer holds.

export type Kind = "url" | "email" | "domain" | "phone";
export type Options = Record<string, boolean | string | null>;

/** "input" is the user's to mend and "stale" is no fault. "snapshot" asks for a cold start. */
export type ErrorCode = "input" | "stale" | "snapshot" | "load" | "memory" | "crash";

export interface View {
  contains?: string;
  excludes?: string;
  domain?: string;
  exclude_domain?: string;
  flagged?: string;
  order?: string;
  group?: boolean;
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
  warnings: string[];
}

/** A link of a rich paste. The page only keeps it, and sends it back with the text. */
export type PastedLink = unknown;

/** The words before a match, the match as written, and the words after it. */
export type Context = [string, string, string];

export interface Row {
  item: number;
  value: string;
  count: number;
  notes: string[];
  original: string | null;
  /** Set on the first row of a group. */
  group?: string;
  place?: { file: string; line: number; context: Context };
}

/** An item, and the start and end of one of its matches in UTF-16 units. */
export type Mark = [number, number, number];

export interface Excerpt {
  text: string;
  marks: Mark[];
  /** Whether the source has more than this. */
  partial: boolean;
}

export interface Place {
  source: number;
  file: string;
  line: number;
  context: Context;
  /** In UTF-16 units of the whole source. */
  start: number;
  end: number;
  /** The text around the match, and where in it the match starts. */
  excerpt: Excerpt;
  excerpt_start: number;
}

export interface Doubts {
  flagged: number;
  needs_region: number;
  near_miss_total: number;
  near_misses: { value: string; reason: string; file: string; line: number }[];
}

export interface Replies {
  arrange: {};
  set_text: {};
  set_file: FileFacts;
  rich_paste: { text: string; links: PastedLink[]; hidden_links: number };
  scan: { progress: number; counts?: Counts };
  select: { shown: number; unticked: number; hosts: [string, number][] };
  rows: { rows: Row[] };
  doubts: { doubts?: Doubts };
  excerpt: Excerpt;
  locate: Place;
  export: { count: number };
  parse_url: { parts: [string, string][]; query: [string, string][] };
  remove_duplicate_lines: Counts & { empty: number };
  convert_entities: {};
}
