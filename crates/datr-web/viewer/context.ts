/** What every part of the viewer may ask for. */

import { createContext } from "preact";
import { useContext, useEffect, useState } from "preact/hooks";

import type { Model } from "./model";

/** A fact of the table that the theory does not give. */
export interface Disagreement {
  node: string | null;
  cell: string[];
  /** It is `null` where the table says that no form exists. */
  expected: string | null;
  text: string;
}

/** What a page that can run the toolchain adds to the viewer. */
export interface Host {
  /** The nodes that have disagreements. */
  disagreeing: ReadonlySet<string>;
  disagreements(node: string): Promise<Disagreement[]>;
  /** What `query --explain` prints. */
  explain(node: string, cell: string[]): Promise<string>;
  /** Takes the user to an equation in the editor. It is absent while the two differ. */
  edit?: (node: string, position: number) => void;
}

export const Context = createContext<{ model: Model; host?: Host } | undefined>(undefined);

export function useViewer(): { model: Model; host?: Host } {
  const viewer = useContext(Context);
  if (!viewer) throw new Error("a part of the viewer stands outside it");
  return viewer;
}

/** What `ask` resolves to. It is asked again when `inputs` change, and a late answer is dropped. */
export function useAnswer<T>(ask: () => Promise<T> | undefined, inputs: unknown[]): T | undefined {
  const [answer, setAnswer] = useState<T>();
  useEffect(() => {
    let isWanted = true;
    void ask()?.then((value) => {
      if (isWanted) setAnswer(value);
    });
    return () => {
      isWanted = false;
    };
  }, inputs);
  return answer;
}
