/** The reader's place, kept in the browser's history so that Back and reload return to it. */

import { useLayoutEffect, useState } from "preact/hooks";

/** Makes `hash` the next step of the history. */
export function go(hash: string): void {
  history.pushState(null, "", hash);
  dispatchEvent(new HashChangeEvent("hashchange"));
}

/** Changes the address of this step of the history, which keeps its place unless told otherwise. */
export function amend(hash: string, place: unknown = history.state): void {
  history.replaceState(place, "", hash);
  dispatchEvent(new HashChangeEvent("hashchange"));
}

export function useHash(): string {
  const [hash, setHash] = useState(location.hash);
  useLayoutEffect(() => {
    const follow = () => {
      setHash(location.hash);
    };
    addEventListener("hashchange", follow);
    return () => {
      removeEventListener("hashchange", follow);
    };
  }, []);
  return hash;
}

export function recall(key: string): unknown {
  return (history.state as Record<string, unknown> | null)?.[key];
}

export function remember(key: string, value: unknown): void {
  history.replaceState({ ...(history.state as object | null), [key]: value }, "");
}

/** State that belongs to this step of the history. */
export function usePlace<T>(key: string, initial: T): [T, (value: T) => void] {
  const [value, setValue] = useState((recall(key) as T | undefined) ?? initial);
  const change = (next: T) => {
    remember(key, next);
    setValue(next);
  };
  return [value, change];
}
