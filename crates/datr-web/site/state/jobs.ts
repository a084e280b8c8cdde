/** The commands that the user starts, and may stop. */

import { signal } from "@preact/signals";

import { Engine } from "../engine/Engine";
import type { Message, Reply, Request, Stage, Subject } from "../engine/protocol";
import { current, notices, unlessLeft } from "./work";

export interface Job {
  title: string;
  command: Request["command"];
  startedAt: number;
  stage?: Stage;
}

const engine = new Engine();

/** The first is running, and the others wait for it. */
export const jobs = signal<Job[]>([]);

export function run(title: string, request: Request, subject: Subject = current()): Promise<Reply> {
  const job: Job = { title, command: request.command, startedAt: Date.now() };
  jobs.value = [...jobs.peek(), job];
  const reply = engine.ask(subject, request, (stage) => {
    job.stage = stage;
    jobs.value = [...jobs.peek()];
  });
  const end = () => (jobs.value = jobs.peek().filter((other) => other !== job));
  return unlessLeft(reply.finally(end));
}

export const STOPPED: Message = { level: "note", text: "note: stopped" };

export function wasStopped({ value, messages }: Reply): boolean {
  return !value && messages.every((message) => message === STOPPED);
}

export function stopJobs(messages: Message[] = []): void {
  if (jobs.peek().length > 0) engine.stop(messages);
}

export function saveAs(name: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  // The browser may still be asking where to put the file.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export async function download(name: string, request: Request): Promise<void> {
  const { value, messages } = await run(`Writing ${name}`, request);
  notices.value = messages;
  if (value) saveAs(name, value);
}
