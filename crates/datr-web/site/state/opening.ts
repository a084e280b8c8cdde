/** Opening files, examples and stored work. What was open stays in the store. */

import { batch, effect } from "@preact/signals";

import { OVERVIEW } from "../../viewer/address";
import { amend, go } from "../../viewer/history";
import { confirm } from "../Confirmation";
import type { Example } from "../examples";
import { stopJobs } from "./jobs";
import { readFiles } from "./files";
import { resetLive } from "./live";
import { entries, forget, hasUnsavedEdits, load, save } from "./storage";
import { findTheory } from "./theory";
import {
  current,
  isEdited,
  newId,
  notices,
  openings,
  withoutExtension,
  work,
  type Work,
} from "./work";

/** Each tab notes under this key which work it has open. */
const OPEN_WORK = "datr work";

/** Opens again what this tab had open, and stores each change from then on. */
export async function restore(): Promise<void> {
  try {
    const id = sessionStorage.getItem(OPEN_WORK);
    if (id !== null) work.value = await load(id);
    noteInterruption();
    effect(() => {
      if (work.value) sessionStorage.setItem(OPEN_WORK, work.value.id);
    });
  } catch {
    // A browser that forbids storage fails the first save too, which tells the user.
  }
  effect(() => {
    if (work.value) void save();
  });
  addEventListener("beforeunload", (event) => {
    if (hasUnsavedEdits()) event.preventDefault();
  });
}

export async function openFiles(chosen: File[], fields: Partial<Work> = {}): Promise<void> {
  const files = await readFiles(chosen);
  const name = files?.[0]?.name;
  if (!files || name === undefined || !(await mayLeave())) return;
  const theoryName = `${withoutExtension(name)}.dtr`;
  const blank = { theory: "", settings: { data: [] }, drafts: {} };
  const left = switchTo({ id: newId(), name, files, theoryName, ...blank, ...fields }, "#table");
  const hasTheory = fields.original !== undefined || (await findTheory());
  if (hasTheory && location.hash === "#table" && isUnchanged(fields)) amend(OVERVIEW);
  if (left && isEdited(left)) {
    const text = `note: your edits to ${left.name} are kept; “Open” lists them`;
    notices.value = [...notices.value, { level: "note", text }];
  }
}

export async function openExample(example: Example): Promise<void> {
  const { file, text, induced, settings, drafts } = example;
  const stored = await entries().catch(() => []);
  const same = stored.find((it) => it.isExample && it.name === file && !it.isEdited);
  if (same) return openStored(same.id);
  const fields = {
    ...{ isExample: true, settings: { data: [file], ...settings }, drafts },
    ...(induced && { theory: induced, original: induced, isInduced: true, hasTable: true }),
  };
  return openFiles([new File([text], file)], fields);
}

export async function openStored(id: string): Promise<void> {
  if (id === work.peek()?.id) {
    go(OVERVIEW);
  } else if (await mayLeave()) {
    const stored = await load(id);
    if (stored) switchTo(stored, OVERVIEW);
    else notices.value = [{ level: "error", text: "error: that work was deleted in another tab" }];
  }
}

export async function deleteStored(id: string): Promise<void> {
  await save();
  if (id === work.peek()?.id) switchTo(undefined, location.hash);
  await forget(id);
}

/** Whether the user has left the table's options alone, and so is not busy with them. */
function isUnchanged({ settings = { data: [] } }: Partial<Work>): boolean {
  return Object.keys(current().settings).length === Object.keys(settings).length;
}

async function mayLeave(): Promise<boolean> {
  await save();
  const question = "This browser could not store your edits. Opening something else discards them.";
  return !hasUnsavedEdits() || confirm(question, "Discard them");
}

/** Gives the work that was open. */
function switchTo(next: Work | undefined, hash: string): Work | undefined {
  const left = work.peek();
  stopJobs();
  resetLive();
  batch(() => {
    notices.value = [];
    openings.value++;
    work.value = next;
  });
  noteInterruption();
  go(hash);
  return left;
}

function noteInterruption(): void {
  const text = "note: the last induction was cut short; the Table tab can start it again";
  if (work.peek()?.isInducing) notices.value = [{ level: "note", text }];
}
