/** Reading the files that the user hands over, and adding some to the open work. */

import { jsonOf, type Reply, type Settings, type Subject, type UserFile } from "../engine/protocol";
import { run, wasStopped } from "./jobs";
import { changeSettings, mayReplace, type Sorted } from "./theory";
import { change, current, notices, unlessLeft } from "./work";

/** A module has 4 GB of memory, and a table takes many times its size in it. */
const MOST_MEGABYTES = 200;

/** The name of the file that pasted text stands as. */
export const PASTED = "pasted";

export async function readFiles(files: File[]): Promise<UserFile[] | undefined> {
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

/** Adds files to the open work. Tables or facts among them take the place of those that it has. */
export async function addFiles(chosen: File[]): Promise<void> {
  const added = await unlessLeft(readFiles(chosen));
  if (!added) return;
  const names = added.map(({ name }) => name);
  const { files, settings: old, original } = current();
  const others = files.filter(({ name }) => !names.includes(name));
  const { sorted, settings, reply } = await tryOut(
    { ...current(), files: [...others, ...added] },
    names,
  );
  notices.value = reply.messages;
  if (!sorted || wasStopped(reply)) return;
  if (sorted.data.length === 0) {
    change({ files: [...others, ...added] });
    return;
  }
  const doubts = [
    !reply.value && "The new table cannot be read as it is, though an option may mend that.",
    old.data.includes(PASTED) && "The table that you pasted is kept nowhere else.",
  ].filter(Boolean);
  const question = `${doubts.join(" ")} Replace the old table?`;
  if (old.data.length > 0 && doubts.length > 0 && !(await mayReplace(question))) return;

  // Files that gave no theory go with the data, so that they do not fail again.
  const kept = original === undefined ? [] : others.filter(({ name }) => !old.data.includes(name));
  const name = old.data.includes(current().name) ? sorted.data.join(", ") : current().name;
  change({
    name,
    files: [...kept, ...added],
    hasTable: sorted.hasTable,
    settings,
    isExample: false,
  });
  await changeSettings({});
}

/**
 * The old table's corrections are kept if they fit the new one. Its encoding is tried last, since
 * any bytes pass for latin1.
 */
async function tryOut(subject: Subject, names: string[]) {
  const { encoding, criteria, predict } = subject.settings;
  const corrections = [subject.settings, { data: [], criteria, predict }];
  const choices = [...new Set([undefined, encoding])].flatMap((encoding) =>
    corrections.map((others): Settings => ({ ...others, encoding })),
  );
  let outcome: { sorted?: Sorted; settings: Settings; reply: Reply } | undefined;
  for (const choice of choices) {
    let reply = await run("Reading", { command: "sort", names }, { ...subject, settings: choice });
    const sorted = jsonOf(reply) as Sorted | undefined;
    const settings = { ...choice, data: sorted?.data ?? [] };
    if (sorted) reply = await run("Reading", { command: "readings" }, { ...subject, settings });
    const isLast = reply.value !== undefined || wasStopped(reply);
    if (isLast || !outcome?.sorted || outcome.settings.encoding === choice.encoding) {
      outcome = { sorted, settings, reply };
    }
    if (isLast) break;
  }
  return outcome ?? { settings: subject.settings, reply: { messages: [] } };
}
