export type Cell = string | number | boolean | null;

/** Text in any of Sayso's notations, a record, or triples. */
export type Facts =
  string | Record<string, Cell | Cell[]> | [subject: string, predicate: string, value: Cell][];

export interface ColumnStyle {
  /** With `{}` for the value, and `{name}` for another column's. A list has alternatives. */
  say?: string | string[];
  /** The first that holds stands in place of `say`. */
  when?: { if: string; say: string | string[] }[];
  /** Arithmetic over other columns. */
  formula?: string;
  change?: [earlier: string, later: string];
  /** The column to compare with `to`. */
  versus?: string;
  /** A figure, or in a table `mean` (the default) or `median`. */
  to?: "mean" | "median" | number | (string & {});
  /** The column to rank the rows by. Needs a table. */
  rank?: string;
  /** The column whose total a row has a share of. Needs a table. */
  share?: string;
  /** The column that groups the rows, for a rank, a share, a mean or a median. */
  within?: string;
  yes?: string;
  no?: string;
  name?: string;
  kind?:
    | "text"
    | "words"
    | "noun"
    | "person"
    | "yes-no"
    | "count"
    | "number"
    | "amount"
    | "year"
    | "date"
    | "list"
    | "identifier";
  /** How the cells are written, such as `M/D/YY`. */
  date?: string;
  decimal?: "." | ",";
  /** As in a spreadsheet, such as `0.0%`. */
  number?: string;
  /** Such as `kg`, `$` or `%`. */
  unit?: string;
  case?: "lower" | "title";
  list?: string;
  values?: Record<string, string>;
  missing?: string[];
  skip?: boolean;
}

/** The keys of a style's TOML file. */
export interface Style {
  format?: 1 | 2;
  subject?: string;
  /** What a row is, such as `city`. */
  noun?: string;
  pronoun?: "it" | "he" | "she" | "they" | "name" | { column: string };
  plan?: string[][];
  words?: number;
  lead?: string;
  sentence_words?: number;
  characters?: number;
  optional?: string[];
  variety?: boolean;
  /** `false` does without what Sayso knows of tables. */
  known?: boolean;
  /** The column of years or dates that opens the text. */
  scene?: string;
  /** Decides tense and centuries, as in `2027-01-31`. */
  today?: string;
  columns?: Record<string, ColumnStyle>;
  /** Further texts, by the keys in which they differ. */
  texts?: Record<string, Omit<Style, "texts">>;
}

export interface Request {
  facts: Facts;
  /** Facts count from 1, and `/` starts a sentence, as in `1 3 / 2`. */
  plan?: string;
  planner?: "learned" | "top-frequent" | "depth-first" | "random";
  /** The writer meets it exactly, or refuses and names its range. */
  words?: number;
  /** The field whose fact comes first. */
  lead?: string;
  /** No sentence is longer, where its facts allow that. */
  sentence_words?: number;
  /** A text that cannot fit is refused, and never cut. */
  characters?: number;
  /** The fields that go, in this order, until the text fits its `characters`. */
  optional?: string[];
  style?: Style;
  /** Stands in place of the style's. */
  today?: string;
  /** Samples another wording. */
  seed?: number;
  beam?: number;
  length_method?: "input" | "decoding";
  unmasked?: boolean;
  plain?: boolean;
  /** Comes back in the response. */
  id?: unknown;
}

/** A start and an end in Unicode characters, as `[...text]` counts them. */
export type Span = [number, number];

export interface Response {
  id: unknown;
  text: string;
  sentences: string[];
  plan: string;
  words: number;
  mentions: { fact: number; sentence: number; span: Span }[];
  violations: { kind: string; message: string; fact: number | null; span: Span | null }[];
  plain_sentences: number[];
  wordings: {
    fact: number;
    field: string;
    wording: string;
    source: "style" | "phrasebook" | "own-words" | "taught";
    span: Span | null;
  }[];
  implied: number[];
  omitted: number[];
  refusals: Record<string, number>;
  odd_values: string[];
  derived: { fact: number; field: string; kind: string; figures: Record<string, number> }[];
  dropped: number[];
  texts: Record<string, string>;
}

export interface Progress {
  /** Bytes of the model so far. */
  loaded: number;
  total: number;
}

export interface LoadOptions {
  /** The folder of a bundle: its address, or in Node its path. The default is the writer in this package. */
  model?: string | URL;
  /** A copy of this package's folder, where a bundler leaves its files out: its address, or in Node its path. */
  base?: string | URL;
  onProgress?: (progress: Progress) => void;
  signal?: AbortSignal;
}

/** A file's contents. A string is its text, not its path. */
export type TableFile = Blob | Uint8Array | ArrayBuffer | string;

export interface TableOptions {
  /** Gives the file's format, and hints at the kind of table. The default is a `File`'s own, or `table.csv`. */
  name?: string;
  /** A string is a style's TOML. */
  style?: Style | string;
  /** A workbook's sheet. The default is the first with rows. */
  sheet?: string;
  /** Asks for `file` in the result. */
  format?: "csv" | "xlsx";
  /** Gets the number of rows so far. */
  onProgress?: (progress: { rows: number }) => void;
  signal?: AbortSignal;
}

export interface Row {
  /** Where the row is in the file. */
  line: number;
  cells: Record<string, string>;
  /** Empty where there is an `error`. */
  text: string;
  /** The style's further texts. */
  texts: Record<string, string>;
  notes: string[];
  error: string | null;
}

export interface TableResult {
  rows: Row[];
  /** How the file was read. */
  notes: string[];
  /** The table with its texts, if a `format` was asked. */
  file?: Uint8Array & { buffer: ArrayBuffer };
}

export interface Writer {
  /** Rejects with an `Error` that names the cause, or with the signal's reason. */
  generate(request: Request, options?: { signal?: AbortSignal }): Promise<Response>;
  /** Words every row of a file. A bad file or style rejects, while a bad row only has an `error`. */
  table(file: TableFile, options?: TableOptions): Promise<TableResult>;
  /** Ends the worker and frees its memory. Requests that are still open are rejected. */
  close(): void;
}

export function load(options?: LoadOptions): Promise<Writer>;
