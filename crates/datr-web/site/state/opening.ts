/** Opening files, examples and stored work. What was open stays in the store. */

import { batch, effect } from "@preact/signals";

import { OVERVIEW } from "../../viewer/address";
import { amend, go } from "../../viewer/history";
import { confirm } from "../Confirmation";
import { jsonOf, type UserFile } from "../engine/protocol";
import type { Example } from "../examples";
import { run, stopJobs } from "./jobs";
import { resetLive } from "./live";
import { entries, hasUnsavedEdits, load, save } from "./storage";
import { changeSettings, findTheory, type Sorted } from "./theory";
import {
  change,
  current,
  isEdited,
  newId,
  notices,
  openings,
  withoutExtension,
  work,
  type Work,
} from "./work";

/** A module has 4 GB of memory, and a table takes many times its size in it. */
const MOST_MEGABYTES = 200;

/** Each tab notes under this key which work it has open. */
const OPEN_WORK = "datr work";

/** Opens again what this tab had open, and stores each change from then on. */
export async function restore(): Promise<void> {
  try {
    const id = sessionStorage.getItem(OPEN_WORK);
    if (id !== null) work.value = await load(id);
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
  const files = await read(chosen);
  const name = files?.[0]?.name;
  if (!files || name === undefined || !(await mayLeave())) return;
  const theoryName = `${withoutExtension(name)}.dtr`;
  const blank = { theory: "", settings: { data: [] }, drafts: {} };
  const left = switchTo({ id: newId(), name, files, theoryName, ...blank, ...fields }, "#table");
  const hasTheory = fields.original !== undefined || (await findTheory());
  if (work.peek()?.files !== files) return;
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
    ...(induced && { theory: induced, original: induced, isInduced: true }),
  };
  return openFiles([new File([text], file)], fields);
}

export async function openStored(id: string): Promise<void> {
  if (id === work.peek()?.id) {
    go(OVERVIEW);
  } else if (await mayLeave()) {
    const stored = await load(id);
    if (stored) switchTo(stored, OVERVIEW);
  }
}

/** Adds files to the open work. Tables or facts among them take the place of those that it has. */
export async function addFiles(chosen: File[]): Promise<void> {
  const added = await read(chosen);
  if (!added) return;
  const names = added.map(({ name }) => name);
  change({ files: [...current().files.filter(({ name }) => !names.includes(name)), ...added] });
  const reply = await run("Reading", { command: "sort", names });
  notices.value = reply.messages;
  // Files that could not be sorted count as data, so that the options can mend their reading.
  const data = (jsonOf(reply) as Sorted | undefined)?.data ?? names;
  if (data.length === 0) return;
  const { files, settings } = current();
  const isReplaced = (name: string) => settings.data.includes(name) && !names.includes(name);
  change({ files: files.filter(({ name }) => !isReplaced(name)) });
  await changeSettings({ data });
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
function switchTo(next: Work, hash: string): Work | undefined {
  const left = work.peek();
  stopJobs();
  resetLive();
  batch(() => {
    notices.value = [];
    openings.value++;
    work.value = next;
  });
  go(hash);
  return left;
}

async function read(files: File[]): Promise<UserFile[] | undefined> {
  const bytesOf = async (file: File) => {
    try {
      if (file.size > MOST_MEGABYTES * 1e6) throw new Error(`it has over ${MOST_MEGABYTES} MB`);
      return { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
    } catch (error) {
      const why = error instanceof Error ? error.message : String(error);
      notices.value = [{ level: "error", text: `error: cannot read ${file.name}: ${why}` }];
      return undefined;
    }
  };
  const all = await Promise.all(files.map(bytesOf));
  return all.every((file) => file !== undefined) ? all : undefined;
}
