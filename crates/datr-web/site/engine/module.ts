/** The toolchain's WebAssembly. It is fetched and compiled once, however many workers start. */

import { signal } from "@preact/signals";

import address from "../../module/datr_web_bg.wasm?url";

export const isFetching = signal(false);

let compiled: Promise<WebAssembly.Module> | undefined;

/** After a failure, the next call tries again. */
export function compiledModule(): Promise<WebAssembly.Module> {
  if (compiled) return compiled;
  isFetching.value = true;
  compiled = WebAssembly.compileStreaming(fetch(address));
  compiled.catch(() => (compiled = undefined)).finally(() => (isFetching.value = false));
  return compiled;
}
