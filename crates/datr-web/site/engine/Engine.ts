/** The page's end of a worker. */

import { compiledModule } from "./module";
import type { FromWorker, Message, Reply, Request, Stage, Subject, ToWorker } from "./protocol";
// A worker that is made from text is bound by the page’s security policy, and starts offline.
import InlineWorker from "./worker?worker&inline";

interface Waiting {
  resolve: (reply: Reply) => void;
  onStage: ((stage: Stage) => void) | undefined;
}

/** A worker, started when it is first needed and again after it was stopped. */
export class Engine {
  private worker?: Worker;
  /** What the worker has been given. */
  private sent?: Subject;
  private waiting: Waiting[] = [];

  ask(subject: Subject, request: Request, onStage?: (stage: Stage) => void): Promise<Reply> {
    const worker = (this.worker ??= this.start());
    const { files, settings, theoryName, theory } = subject;
    const isFirst = !this.sent;
    const message: ToWorker = { settings, request };
    if (files !== this.sent?.files) message.files = files;
    if (theory !== this.sent?.theory || theoryName !== this.sent.theoryName) {
      message.theory = [theoryName, theory];
    }
    this.sent = subject;
    compiledModule().then(
      (module) => worker.postMessage(isFirst ? { ...message, module } : message),
      (error: unknown) => this.fail(`the toolchain could not be loaded (${String(error)})`),
    );
    return new Promise((resolve) => this.waiting.push({ resolve, onStage }));
  }

  /** Ends all that is being done. WebAssembly cannot be interrupted, so the worker goes with it. */
  stop(messages: Message[] = []): void {
    this.worker?.terminate();
    this.worker = this.sent = undefined;
    for (const { resolve } of this.waiting.splice(0)) resolve({ messages });
  }

  private fail(why: string): void {
    this.stop([{ level: "error", text: `error: ${why}` }]);
  }

  private start(): Worker {
    const worker = new InlineWorker();
    worker.onerror = () => this.fail("the toolchain could not be started; reload the page");
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
      if (worker !== this.worker) return;
      if ("stage" in data) this.waiting[0]?.onStage?.(data.stage);
      else if ("reply" in data) this.waiting.shift()?.resolve(data.reply);
      else this.fail(`the toolchain gave up, perhaps for want of memory (${data.crash})`);
    };
    return worker;
  }
}
