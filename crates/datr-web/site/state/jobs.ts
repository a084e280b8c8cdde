/** The commands that the user starts, and may stop. */

import { signal } from "@preact/signals";

import { Engine } from "../engine/Engine";
import type { Reply, Request, Stage } from "../engine/protocol";
import { current, notices } from "./work";

export interface Job {
  title: string;
  startedAt: number;
  stage?: Stage;
}

const engine = new Engine();

/** The first is running, and the others wait for it. */
export const jobs = signal<Job[]>([]);

export async function run(title: string, request: Request): Promise<Reply> {
  const job: Job = { title, startedAt: Date.now() };
  jobs.value = [...jobs.peek(), job];
  const reply = await engine.ask(current(), request, (stage) => {
    job.stage = stage;
    jobs.value = [...jobs.peek()];
  });
  jobs.value = jobs.peek().filter((other) => other !== job);
  return reply;
}

export function stopJobs(): void {
  if (jobs.peek().length > 0) engine.stop();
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
