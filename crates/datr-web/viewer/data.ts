/** A theory as `report/data.rs` in `datr-render` packs it. Numbers are positions in these lists. */
export interface Data {
  classes: PackedClass[];
  lexemes: PackedLexeme[];
  cells: string[][];
  layouts: { cells: number[]; grids: Grid[] }[];
  equations: [left: string, right: string][];
  endings: string[][][];
  origins: PackedOrigin[];
  derivations: number[][];
  tiles: string[];
  leftOut: number;
}

export interface PackedClass {
  name: string;
  parent: number | null;
  parents: [parent: number, paths: string[]][];
  total: number;
  equations: number[];
  borrowers: number[];
  users: number[] | null;
  example: number | null;
}

export type PackedLexeme = [
  name: string,
  lemma: string | null,
  home: number | null,
  equations: number[],
  ownTexts: string[],
  stem: string,
  [layout: number, endings: number, derivations: number],
  isIrregular: boolean,
];

/** A node of `null` is the lexeme itself, and a text that is a number is one of its own. */
export interface PackedOrigin {
  isOverride: boolean;
  givers: (number | null)[];
  steps: [node: number | null, position: number, role: Role, text: string | number][];
}

export type Role = "writes" | "refers" | "chooses" | "respells";

export interface Grid {
  title: string | null;
  header: string[];
  rows: [label: string, cells: (number | null)[]][];
}

/** The item that a number in the data refers to. */
export function at<T>(list: readonly T[], position: number): T {
  const item = list[position];
  if (item === undefined) throw new RangeError(`the theory's data has no item ${position}`);
  return item;
}
