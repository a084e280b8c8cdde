/** The commands that give the work a new theory. None replaces an edit unasked. */

import { go } from "../../viewer/history";
import { OVERVIEW } from "../../viewer/address";
import { confirm } from "../Confirmation";
import { jsonOf, type Reply, type Request, type Settings, textOf } from "../engine/protocol";
import { jobs, run, stopJobs } from "./jobs";
import { change, current, isEdited, notices, unlessLeft, withoutExtension } from "./work";

export interface Sorted {
  theories: string[];
  data: string[];
  hasTable: boolean;
}

/** Takes the theory from the work's files or, if they have none, induces it. Says if there is one. */
export async function findTheory(): Promise<boolean> {
  const names = current().files.map(({ name }) => name);
  const reply = await run("Reading", { command: "sort", names });
  const sorted = jsonOf(reply) as Sorted | undefined;
  notices.value = reply.messages;
  if (!sorted) return false;
  change({ settings: { ...current().settings, data: sorted.data }, hasTable: sorted.hasTable });
  const [name, ...others] = sorted.theories;
  if (name === undefined) {
    const [first] = sorted.data;
    if (first === undefined) return false;
    change({ name: first, theoryName: `${withoutExtension(first)}.dtr` });
    return induce();
  }

  const theory = await rewrite("Reading", { command: "text", name });
  if (theory.value)
    change({
      name,
      theoryName: name.includes(".") ? name : `${name}.dtr`,
      original: current().theory,
    });
  if (others.length > 0) {
    const text = `note: one theory is open at a time, so this is ${name} without ${others.join(", ")}`;
    notices.value = [{ level: "note", text }];
  }
  return theory.value !== undefined;
}

async function induce(): Promise<boolean> {
  const { theory, isInduced } = current();
  const isOwn = isEdited(current()) || (theory !== "" && !isInduced);
  const question = "An induction replaces the theory in the editor, with all that you wrote in it.";
  return (!isOwn || (await mayReplace(question))) && induceUnasked();
}

async function induceUnasked(): Promise<boolean> {
  notices.value = [];
  change({ isInducing: true });
  const { value, messages } = await rewrite("Inducing a theory", { command: "induce" });
  notices.value = messages;
  change({ isInducing: isInducing() });
  if (value) change({ original: current().theory, isInduced: true });
  return value !== undefined;
}

function isInducing(): boolean {
  return jobs.peek().some(({ command }) => command === "induce");
}

export function mayReplace(question: string): Promise<boolean> {
  return unlessLeft(confirm(question, "Replace it"));
}

/** Puts the result of `request` in the theory's place. The reply has no value if that was not done. */
export async function rewrite(title: string, request: Request): Promise<Reply> {
  const before = current();
  const reply = await run(title, request);
  const theory = textOf(reply);
  if (theory === undefined) return reply;
  const question = "You have edited the theory meanwhile, and the result lacks those edits.";
  if (current().theory !== before.theory && !(await mayReplace(question))) {
    return { messages: [] };
  }
  change({ theory });
  return reply;
}

/** A theory that is just as it was induced follows its table. Any other is only checked against it. */
export async function changeSettings(fields: Partial<Settings>): Promise<void> {
  change({ settings: { ...current().settings, ...fields } });
  const open = current();
  const wasInducing = isInducing();
  if (!wasInducing && (isEdited(open) || (open.original !== undefined && !open.isInduced))) return;
  stopJobs();
  await (wasInducing || open.isInduced ? induceUnasked() : findTheory());
}

export async function induceAndShow(): Promise<void> {
  if (await (current().original === undefined && !isEdited(current()) ? findTheory() : induce())) {
    go(OVERVIEW);
  }
}
