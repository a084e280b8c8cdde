/** Keeping every piece of work in the browser's own database. */

import { signal } from "@preact/signals";
import { createStore, delMany, getMany, promisifyRequest } from "idb-keyval";

import type { UserFile } from "../engine/protocol";
import { change, isEdited, newId, notices, work, type Work } from "./work";

/** What the list of stored work shows. */
export interface Entry {
  id: string;
  name: string;
  savedAt: number;
  isEdited: boolean;
  isExample: boolean;
  /** It is new at each save, so that a tab can tell when another has saved. */
  revision: string;
}

const store = createStore("datr", "work");
const keysOf = (id: string) => [`entry ${id}`, `text ${id}`, `files ${id}`] as const;

/** Why the open work is not stored, if the last attempt failed. */
export const saveFailure = signal<string | undefined>(undefined);

/** Each piece of work as this tab last read or wrote it. Only the open one keeps its content. */
const seen = new Map<string, { work?: Work; revision: string }>();
let saving: Promise<void> | undefined;

export function entries(): Promise<Entry[]> {
  const all = IDBKeyRange.bound("entry ", "entry!");
  return store("readonly", (it) => promisifyRequest(it.getAll(all) as IDBRequest<Entry[]>)).then(
    (found) => found.sort((a, b) => b.savedAt - a.savedAt),
  );
}

export async function load(id: string): Promise<Work | undefined> {
  const found = await getMany<unknown>([...keysOf(id)], store);
  const [entry, text, files] = found as [Entry | undefined, Work, UserFile[]];
  if (entry) seen.set(id, { work: { ...text, files }, revision: entry.revision });
  return entry && seen.get(id)?.work;
}

export function forget(id: string): Promise<void> {
  return delMany([...keysOf(id)], store);
}

/** Whether leaving the page now would lose an edit. */
export function hasUnsavedEdits(): boolean {
  const open = work.peek();
  return open !== undefined && isEdited(open) && open.theory !== seen.get(open.id)?.work?.theory;
}

/** Stores the open work. Changes that come during one write all go into the next. */
export function save(): Promise<void> {
  return (saving ??= Promise.resolve().then(writeUntilStored));
}

async function writeUntilStored(): Promise<void> {
  try {
    for (let open = work.peek(); open && open !== seen.get(open.id)?.work; open = work.peek()) {
      if (!(await write(open))) await writeCopy(open);
    }
    saveFailure.value = undefined;
  } catch (error) {
    saveFailure.value = String(error);
  }
  for (const [id, { revision }] of seen) if (id !== work.peek()?.id) seen.set(id, { revision });
  saving = undefined;
}

/** Gives false if another tab has saved this work since this one did. */
function write(open: Work): Promise<boolean> {
  const [entryKey, textKey, filesKey] = keysOf(open.id);
  const stored = seen.get(open.id);
  return store("readwrite", async (database) => {
    const before = await promisifyRequest(database.get(entryKey) as IDBRequest<Entry | undefined>);
    if (before && before.revision !== stored?.revision) return false;
    const { id, name, files, isExample = false } = open;
    const revision = newId();
    const entry = { id, name, savedAt: Date.now(), isEdited: isEdited(open), isExample, revision };
    database.put(entry satisfies Entry, entryKey);
    database.put({ ...open, files: [] }, textKey);
    if (!before || files !== stored?.work?.files) database.put(files, filesKey);
    await promisifyRequest(database.transaction);
    seen.set(id, { work: open, revision });
    return true;
  });
}

async function writeCopy(open: Work): Promise<void> {
  const copy = { id: newId(), name: `${open.name} (copy)` };
  if (work.peek()?.id === open.id) change(copy);
  else await write({ ...open, ...copy });
  const text = `note: ${open.name} was changed in another tab, so this one is now kept as a copy`;
  notices.value = [{ level: "note", text }];
}
