/** What passes between the page and the module. `src/request.rs` has the other end. */

import type { Disagreement } from "../../viewer/context";

/** Where there is an `output`, its extension chooses the format, as it does for `-o`. */
export type Request =
  | { command: "sort"; names: string[] }
  | { command: "text"; name: string }
  | { command: "layouts" | "readings" | "induce" | "extend" | "check" | "checkReport" | "format" }
  | { command: "fill" | "learn"; output: string }
  | { command: "audit"; output: string; all: boolean; table: boolean }
  | { command: "disagreements"; node: string }
  | { command: "locate"; node: string; equation?: number }
  | { command: "nodeAt"; line: number }
  | { command: "diff"; old: string }
  | { command: "view"; classes: number }
  | { command: "explain"; node: string; cell: string[] }
  | { command: "query"; text: string; explain: boolean }
  | { command: "lookup"; forms: string[]; guess: boolean }
  | { command: "gloss"; text: string; output: string; guess: boolean; expex: boolean }
  | { command: "describe"; output: string; all: boolean }
  | { command: "dump"; output: string; unimorph: boolean }
  | { command: "graph"; output: string; classes: number }
  | { command: "guess"; word: string; known: [tags: string, form: string][]; output?: string }
  | { command: "addWord"; rows: [lemma: string, form: string, tags: string][] };

/** `data` names the tables or files of facts. The rest are the options of the same names. */
export interface Settings {
  data: string[];
  encoding?: string;
  criteria?: string;
  predict?: boolean;
  table?: string;
  column?: string;
  variants?: string;
  morphs?: string[];
  language?: string;
  sheet?: string;
  lemmas?: string;
  forms?: string[];
  attributes?: string[];
  tags?: string[];
}

export interface UserFile {
  name: string;
  bytes: Uint8Array;
}

/** All that a request may be about. */
export interface Subject {
  files: UserFile[];
  settings: Settings;
  theoryName: string;
  theory: string;
}

/** What the command would print on standard error. A diagnostic has its places too. */
export interface Message {
  level: "summary" | "note" | "warning" | "error";
  text: string;
}

export interface Diagnostic extends Message {
  message: string;
  hints: string[];
  labels: (Place & { file: string })[];
}

/** Lines and columns count from 1, and a column is a code point. */
export interface Place {
  line: number;
  column: number;
  end_line: number;
  end_column: number;
}

export interface Reply {
  /** There is none if the command failed or was stopped. */
  value?: Uint8Array<ArrayBuffer>;
  messages: Message[];
}

export interface Stage {
  text: string;
  shareDone: number;
}

export interface Findings {
  diagnostics: Diagnostic[];
  /** The first of `total`. */
  disagreements: Disagreement[];
  total: number;
  nodes: string[];
}

export interface Layout {
  option: string;
  description: string;
}

export interface Reading {
  name: string;
  layout: string;
  columns: { name: string; holds: Holding; samples: string[] }[];
}

export type Holding =
  "Lemmas" | "Forms" | "Tags" | "Attributes" | "PartsOfSpeech" | "Morphs" | "Nothing";

/** The module, the files and the theory are sent only when the worker lacks them. */
export interface ToWorker {
  module?: WebAssembly.Module;
  files?: UserFile[];
  theory?: [name: string, text: string];
  settings: Settings;
  request: Request;
}

/** Requests are answered in the order sent. */
export type FromWorker = { stage: Stage } | { reply: Reply } | { crash: string };

export function textOf({ value }: Reply): string | undefined {
  return value && new TextDecoder().decode(value);
}

/** The caller says what its request gives. */
export function jsonOf(reply: Reply): unknown {
  const text = textOf(reply);
  return text === undefined ? undefined : JSON.parse(text);
}

/** The objects of a reply that has one a line. */
export function linesOf(reply: Reply): unknown[] {
  const lines = textOf(reply)?.split("\n") ?? [];
  return lines.filter(Boolean).map((line): unknown => JSON.parse(line));
}
