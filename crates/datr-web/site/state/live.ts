/** What follows the theory as it is edited: its diagnostics, and the viewer's model. */

import { computed, effect, signal } from "@preact/signals";

import type { Disagreement } from "../../viewer/context";
import type { Data } from "../../viewer/data";
import { Model } from "../../viewer/model";
import { Engine } from "../engine/Engine";
import type { Findings, Layout, Message, Place, Reply } from "../engine/protocol";
import { jsonOf, textOf } from "../engine/protocol";
import { current, notices, work, type Work } from "./work";

/** A pause in typing that is long enough to check the text. */
const PAUSE_MS = 200;

export const USUAL_CLASSES = 30;
export const ALL_CLASSES = 2 ** 32 - 1;

// Each has a worker of its own, so that diagnostics never wait for a large theory's paradigms.
const [checker, drawer] = [new Engine(), new Engine()];

export const checked = signal<{ theory: string; findings?: Findings; messages: Message[] }>();

/** The last version of the theory that had no errors. */
export const drawn = signal<{ theory: string; model: Model }>();

/** Why the theory as it stands could not be drawn. */
export const drawingFailure = signal<Message[]>([]);

export const classesDrawn = signal(USUAL_CLASSES);

/** Forgets the last work's results, and drops any that are on their way. */
export function resetLive(): void {
  checker.stop();
  drawer.stop();
  checked.value = drawn.value = undefined;
  drawingFailure.value = [];
  classesDrawn.value = USUAL_CLASSES;
}

export async function disagreements(node: string): Promise<Disagreement[]> {
  const reply = await checker.ask(current(), { command: "disagreements", node });
  return (jsonOf(reply) as Disagreement[] | undefined) ?? [];
}

export async function locate(node: string, equation?: number): Promise<Place | undefined> {
  const reply = await checker.ask(current(), { command: "locate", node, equation });
  return (jsonOf(reply) as Place | null | undefined) ?? undefined;
}

export async function nodeAt(line: number): Promise<string | undefined> {
  const reply = await checker.ask(current(), { command: "nodeAt", line });
  return (jsonOf(reply) as string | null | undefined) ?? undefined;
}

export function readings(): Promise<Reply> {
  return checker.ask(current(), { command: "readings" });
}

export async function layouts(): Promise<Layout[]> {
  return (
    (jsonOf(await checker.ask(current(), { command: "layouts" })) as Layout[] | undefined) ?? []
  );
}

export async function explain(node: string, cell: string[]): Promise<string> {
  const shown = { ...current(), theory: drawn.peek()?.theory ?? "" };
  const reply = await drawer.ask(shown, { command: "explain", node, cell });
  return textOf(reply) ?? reply.messages.map(({ text }) => text).join("\n");
}

async function check(open: Work): Promise<void> {
  const reply = await checker.ask(open, { command: "check" });
  if (open.files !== work.peek()?.files) return;
  const findings = jsonOf(reply) as Findings | undefined;
  checked.value = { theory: open.theory, findings, messages: reply.messages };
}

async function draw(open: Work): Promise<void> {
  const reply = await drawer.ask(open, { command: "view", classes: classesDrawn.peek() });
  if (open.files !== work.peek()?.files) return;
  const view = jsonOf(reply) as { data: Data; picture: string } | undefined;
  if (view) drawn.value = { theory: open.theory, model: new Model(view.data, view.picture) };
  drawingFailure.value = view ? [] : reply.messages;
}

function report(error: unknown): void {
  notices.value = [
    { level: "error", text: `error: the view could not be updated (${String(error)})` },
  ];
}

/** Runs `update` when what `inputs` reads has changed. A run that is overtaken is not started. */
function follow(inputs: () => unknown, update: (open: Work) => Promise<void>): void {
  let [runs, latest, lastChange] = [Promise.resolve(), 0, 0];
  effect(() => {
    inputs();
    const mine = ++latest;
    const runIfLatest = async () => {
      const open = work.peek();
      if (mine === latest && open && (open.theory || open.original !== undefined))
        await update(open);
    };
    const isTyped = document.activeElement?.matches(".cm-content") ?? false;
    clearTimeout(lastChange);
    lastChange = window.setTimeout(
      () => (runs = runs.then(runIfLatest).catch(report)),
      isTyped ? PAUSE_MS : 0,
    );
  });
}

export function startLive(): void {
  const [theory, original, files, settings] = (
    ["theory", "original", "files", "settings"] as const
  ).map((field) => computed(() => work.value?.[field]));
  const text = () => [theory?.value, original?.value, files?.value];
  follow(() => [text(), settings?.value], check);
  follow(() => [text(), classesDrawn.value], draw);
}
