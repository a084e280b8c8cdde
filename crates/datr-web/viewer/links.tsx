/** Links to classes and lexemes, and lists of them. */

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import { addressOf } from "./address";
import { useViewer } from "./context";
import { usePlace } from "./history";
import type { Node } from "./model";

const PAGE_LENGTH = 120;
const LONGEST_PAGE = 2000;

export function NodeLink({ node, cell }: { node: Node; cell?: string | undefined }) {
  return (
    <a href={addressOf(node, cell)} class={node.kind === "lexeme" ? "form" : "name"} dir="auto">
      {node.kind === "lexeme" ? node.lemma : node.name}
    </a>
  );
}

/** What is out of the ordinary about a lexeme. */
export function Badges({ node }: { node: Node }) {
  const { host } = useViewer();
  return (
    <>
      {node.kind === "lexeme" && node.isIrregular && <small class="badge own">irregular</small>}
      {host?.disagreeing.has(node.name) && <small class="badge wrong">differs</small>}
    </>
  );
}

interface ListProps<T> {
  /** It names the list in the history, and styles it. */
  name: string;
  items: readonly T[];
  dir?: "rtl" | "ltr";
  children: (item: T) => ComponentChildren;
}

/** A list that grows a page at a time, so that 90,000 members cost no more than a hundred. */
export function PagedList<T>({ name, items, dir, children }: ListProps<T>) {
  const [length, setLength] = usePlace(name, PAGE_LENGTH);
  const [list, firstNew] = [useRef<HTMLUListElement>(null), useRef(-1)];
  useLayoutEffect(() => {
    list.current?.children[firstNew.current]?.querySelector("a")?.focus();
  }, [length]);
  const grow = () => {
    firstNew.current = length;
    setLength(length + Math.min(length, LONGEST_PAGE));
  };
  return (
    <>
      <ul class={name} ref={list} dir={dir}>
        {items.slice(0, length).map((item) => (
          <li>{children(item)}</li>
        ))}
      </ul>
      {items.length > length && (
        <button type="button" class="more" onClick={grow}>
          Show more ({(items.length - length).toLocaleString("en")} left)
        </button>
      )}
    </>
  );
}
