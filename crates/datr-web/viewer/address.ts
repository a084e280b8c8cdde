/** The addresses of the viewer's views: `#class/NAME`, `#lexeme/NAME/CELL` and `#search/TEXT`. */

import type { Model, Node } from "./model";

export type View =
  | { kind: "overview" }
  | { kind: "node"; node: Node; cell: string | undefined }
  | { kind: "search"; text: string }
  | { kind: "missing"; why: string; name?: string };

export const OVERVIEW = "#classes";

export function address(kind: Node["kind"] | "search", ...parts: string[]): string {
  return `#${[kind, ...parts.map((part) => encodeURIComponent(part.toWellFormed()))].join("/")}`;
}

export function addressOf(node: Node, cell?: string): string {
  return address(node.kind, node.name, ...(cell === undefined ? [] : [cell]));
}

export function viewAt(model: Model, hash: string): View {
  if (["", "#", OVERVIEW].includes(hash)) return { kind: "overview" };
  const [kind, name, cell] = decoded(hash);
  if (kind === "search" && name !== undefined) {
    return name ? { kind, text: name } : { kind: "overview" };
  }
  if ((kind !== "class" && kind !== "lexeme") || name === undefined) {
    return { kind: "missing", why: "No view has this address." };
  }
  const node = (kind === "class" ? model.classByName : model.lexemeByName).get(name);
  if (node) return { kind: "node", node, cell };
  return { kind: "missing", why: `This theory has no ${kind} called “${name}”.`, name };
}

export function titleOf(view: View): string {
  switch (view.kind) {
    case "overview":
      return "Classes";
    case "node": {
      const name = view.node.kind === "lexeme" ? view.node.lemma : view.node.name;
      return view.cell === undefined ? name : `${name} <${view.cell}>`;
    }
    case "search":
      return `Search for “${view.text}”`;
    case "missing":
      return "Not found";
  }
}

function decoded(hash: string): string[] {
  try {
    return hash.slice(1).split("/").map(decodeURIComponent);
  } catch {
    return [];
  }
}
