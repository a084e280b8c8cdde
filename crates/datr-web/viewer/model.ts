/** A theory's classes and lexemes, linked to each other. Paradigms are unpacked when asked for. */

import { at, type Data, type Grid, type PackedLexeme, type Role } from "./data";

export interface Class {
  kind: "class";
  name: string;
  equations: number[];
  /** How many lexemes it has, with those of its subclasses. */
  total: number;
  parent?: Class;
  parents: Relative[];
  heirs: Relative[];
  members: Lexeme[];
  borrowers: Lexeme[];
  /** A helper is asked for parts of values, and nothing inherits from it. */
  isHelper: boolean;
  users: Class[];
  helpers: Class[];
  example?: Lexeme;
}

/** A class, with the paths inherited if those are not all. */
export type Relative = [Class, paths: string[]];

export interface Lexeme {
  kind: "lexeme";
  name: string;
  lemma: string;
  equations: number[];
  home: Class | undefined;
  stem: string;
  isIrregular: boolean;
  packed: PackedLexeme;
}

export type Node = Class | Lexeme;

export interface Forms {
  tags: string[];
  /** The tags as one text, which names the cell in an address. */
  key: string;
  forms: string[];
}

export interface Cell extends Forms {
  /** Whether the lexeme makes an exception here. */
  isOverride: boolean;
  givers: Node[];
  steps: Step[];
}

/** One equation's share in a form. */
export interface Step {
  node: Node;
  position: number;
  role: Role;
  text: string;
}

export class Model {
  readonly classes: Class[];
  readonly lexemes: Lexeme[];
  readonly classByName: Map<string, Class>;
  readonly lexemeByName: Map<string, Lexeme>;

  constructor(
    readonly data: Data,
    /** The SVG of the hierarchy, in which all the theory's text is escaped. */
    readonly picture: string,
  ) {
    this.classes = data.classes.map(({ name, equations, total, users }) => ({
      ...{ kind: "class", name, equations, total, isHelper: users !== null },
      ...{ parents: [], heirs: [], members: [], borrowers: [], users: [], helpers: [] },
    }));
    this.lexemes = data.lexemes.map((packed) => {
      const [name, lemma, number, equations, , stem, , isIrregular] = packed;
      const home = number === null ? undefined : at(this.classes, number);
      return {
        ...{ kind: "lexeme", name, lemma: lemma ?? name, equations, home, stem, packed },
        isIrregular: home !== undefined && isIrregular,
      };
    });
    for (const lexeme of this.lexemes) lexeme.home?.members.push(lexeme);
    this.classes.forEach((each, number) => {
      this.link(each, number);
    });
    this.classByName = new Map(this.classes.map((each) => [each.name, each]));
    this.lexemeByName = new Map(this.lexemes.map((each) => [each.name, each]));
  }

  node(name: string): Node | undefined {
    return this.lexemeByName.get(name) ?? this.classByName.get(name);
  }

  equation(node: Node, position: number): [left: string, right: string] {
    return at(this.data.equations, at(node.equations, position));
  }

  grids({ packed: [, , , , , , [layout]] }: Lexeme): Grid[] {
    return at(this.data.layouts, layout).grids;
  }

  forms({ stem, packed: [, , , , , , [layout, endings]] }: Lexeme): Forms[] {
    return at(this.data.layouts, layout).cells.map((cell, position) => {
      const tags = at(this.data.cells, cell);
      const variants = at(at(this.data.endings, endings), position);
      return { tags, key: tags.join(" "), forms: variants.map((ending) => stem + ending) };
    });
  }

  paradigm(lexeme: Lexeme): Cell[] {
    const [, , , , ownTexts, , [, , derivations]] = lexeme.packed;
    const node = (number: number | null) => (number === null ? lexeme : at(this.classes, number));
    return this.forms(lexeme).map((forms, position) => {
      const origin = at(this.data.origins, at(at(this.data.derivations, derivations), position));
      return {
        ...forms,
        isOverride: origin.isOverride,
        givers: origin.givers.map(node),
        steps: origin.steps.map(([number, position, role, text]) => ({
          ...{ node: node(number), position, role },
          text: typeof text === "number" ? at(ownTexts, text) : text,
        })),
      };
    });
  }

  private link(each: Class, number: number): void {
    const { parent, parents, borrowers, users, example } = at(this.data.classes, number);
    if (parent !== null) each.parent = at(this.classes, parent);
    if (example !== null) each.example = at(this.lexemes, example);
    each.borrowers = borrowers.map((borrower) => at(this.lexemes, borrower));
    each.parents = parents.map(([other, paths]) => [at(this.classes, other), paths]);
    each.users = (users ?? []).map((user) => at(this.classes, user));
    for (const [other, paths] of each.parents) other.heirs.push([each, paths]);
    for (const user of each.users) user.helpers.push(each);
  }
}

/** The classes that `node` descends from by default, the nearest first. */
export function ancestors(node: Node): Class[] {
  const found = [];
  for (let next = node.kind === "class" ? node.parent : node.home; next; next = next.parent) {
    found.push(next);
  }
  return found;
}
