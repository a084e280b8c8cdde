/** Finding classes, lemmas and forms, whatever their case and accents. */

import type { Forms, Model, Node } from "./model";

export interface Hit {
  node: Node;
  /** The cells that have the form sought. */
  cells: Forms[];
}

/** So that "rex" finds "rēx", and "KIZ" finds "kız". */
function fold(text: string): string {
  const bare = text.normalize("NFD").replace(/\p{M}/gu, "");
  return bare.toLowerCase().replaceAll("ς", "σ").replaceAll("ı", "i");
}

/** Built at the first search, so that the page opens at once. */
const indexes = new WeakMap<Model, [lemma: string, stem: string][]>();

/** Exact matches first, then those up to case and accents, then names that hold the text. */
export function search(model: Model, text: string): Hit[] {
  const index = indexes.get(model) ?? model.lexemes.map((it) => [fold(it.lemma), fold(it.stem)]);
  indexes.set(model, index);
  const [typed, wanted] = [text.normalize("NFC"), fold(text)];
  const ranks: [Hit[], Hit[], Hit[], Hit[], Hit[]] = [[], [], [], [], []];
  const [named, exact, close, starting, holding] = ranks;
  const byPart = (name: string) =>
    name.startsWith(wanted) ? starting : name.includes(wanted) ? holding : undefined;

  model.lexemes.forEach((node, number) => {
    const [lemma = "", stem = ""] = index[number] ?? [];
    const all = wanted.startsWith(stem) ? model.forms(node) : [];
    const same = all.filter(({ forms }) => forms.includes(typed));
    const alike = all.filter(({ forms }) => forms.some((form) => fold(form) === wanted));
    const hit = { node, cells: same.length > 0 ? same : alike };
    if (node.lemma === typed || node.name === typed) named.push(hit);
    else if (same.length > 0) exact.push(hit);
    else if (alike.length > 0 || lemma === wanted) close.push(hit);
    else byPart(lemma)?.push(hit);
  });
  for (const node of model.classes.filter(({ name }) => !model.lexemeByName.has(name))) {
    const [hit, name] = [{ node, cells: [] }, fold(node.name)];
    if (node.name === typed) named.unshift(hit);
    else (name === wanted ? close : byPart(name))?.push(hit);
  }
  return ranks.flat();
}
