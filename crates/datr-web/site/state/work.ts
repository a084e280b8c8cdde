/** The piece of work that is open. */

import { signal } from "@preact/signals";

import type { Message, Subject } from "../engine/protocol";

/** It is stored as it is, so a field that is added later must be optional. */
export interface Work extends Subject {
  id: string;
  name: string;
  /** The theory as it was induced or opened. There is none until then. */
  original?: string;
  isInduced?: boolean;
  /** It stays set if the page is left during an induction. */
  isInducing?: boolean;
  isExample?: boolean;
  /** Whether its data is other than facts. */
  hasTable?: boolean;
  /** What was typed into the panels. */
  drafts: Record<string, string>;
}

export const work = signal<Work | undefined>(undefined);

/** It goes up when other work is opened, but not when the same is stored under a new id. */
export const openings = signal(0);

/** What the last opening, induction or download had to say. */
export const notices = signal<Message[]>([]);

/** Only the panels and the editor call this, and they are shown only while some work is open. */
export function current(): Work {
  if (!work.value) throw new Error("no work is open");
  return work.value;
}

export function change(fields: Partial<Work>): void {
  work.value = { ...current(), ...fields };
}

export function isEdited({ theory, original }: Work): boolean {
  return theory !== (original ?? "");
}

/** `pending`, unless other work is opened first. Then whatever awaits it never goes on. */
export function unlessLeft<T>(pending: Promise<T>): Promise<T> {
  const opening = openings.peek();
  return pending.then((value) =>
    openings.peek() === opening ? value : new Promise<T>(() => undefined),
  );
}

/** A panel's text, which is kept with the work. */
export function draft(
  key: string,
): [string, (event: { currentTarget: { value: string } }) => void] {
  return [
    current().drafts[key] ?? "",
    ({ currentTarget }) => change({ drafts: { ...current().drafts, [key]: currentTarget.value } }),
  ];
}

export function newId(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

export function withoutExtension(name: string): string {
  return name.replace(/(?<=.)\.[^.]*$/, "");
}
