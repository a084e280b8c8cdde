/** Runs the module, away from the page's own thread. */

import init, { Workbench } from "../../module/datr_web";
import type { FromWorker, Message, ToWorker } from "./protocol";

function send(message: FromWorker, transfer: Transferable[] = []): void {
  postMessage(message, { transfer });
}

Object.assign(globalThis, {
  reportStage: (text: string, shareDone: number) => send({ stage: { text, shareDone } }),
});

let ready: Promise<Workbench> | undefined;

async function answer({ module, files, theory, settings, request }: ToWorker): Promise<void> {
  if (module) ready = init({ module_or_path: module }).then(() => new Workbench());
  const workbench = await ready;
  if (!workbench) throw new Error("the worker was given no module");
  if (files) workbench.clearFiles();
  for (const { name, bytes } of files ?? []) workbench.addFile(name, bytes);
  if (theory) workbench.setTheory(...theory);

  // JSON would write half a surrogate pair as an escape that stands for no text.
  const wellFormed = (_: string, it: unknown) => (typeof it === "string" ? it.toWellFormed() : it);
  const reply = workbench.ask(
    JSON.stringify(settings, wellFormed),
    JSON.stringify(request, wellFormed),
  );
  const value = reply.value as Uint8Array<ArrayBuffer> | undefined;
  const messages = JSON.parse(reply.messages) as Message[];
  reply.free();
  send({ reply: { value, messages } }, value ? [value.buffer] : []);
}

addEventListener("message", ({ data }: MessageEvent<ToWorker>) => {
  answer(data).catch((error: unknown) => send({ crash: String(error) }));
});
