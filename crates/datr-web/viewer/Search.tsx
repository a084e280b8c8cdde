/** The search box, and the view of what it finds. */

import { useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";

import { address, addressOf } from "./address";
import { useViewer } from "./context";
import { amend, go } from "./history";
import { Badges, NodeLink, PagedList } from "./links";
import { type Hit, search } from "./search";
import { count, direction } from "./words";

export function isTyping(): boolean {
  return document.activeElement?.matches("input, textarea, select, [contenteditable]") ?? false;
}

/** A lemma leads to its lexeme, and any other form to its cell. */
function cellOf({ node, cells }: Hit, text: string): string | undefined {
  return node.kind === "lexeme" && node.lemma === text ? undefined : cells[0]?.key;
}

export function SearchBox({ text }: { text: string }) {
  const { model } = useViewer();
  const box = useRef<HTMLInputElement>(null);
  useEffect(() => {
    if (box.current && document.activeElement !== box.current) box.current.value = text;
  });
  useLayoutEffect(() => {
    const focusOnSlash = (event: KeyboardEvent) => {
      if (event.key !== "/" || isTyping()) return;
      event.preventDefault();
      box.current?.focus();
      box.current?.select();
    };
    addEventListener("keydown", focusOnSlash);
    return () => {
      removeEventListener("keydown", focusOnSlash);
    };
  }, []);

  const typed = () => box.current?.value.trim() ?? "";
  const follow = () => {
    // A whole search is one step of the history, not one for each letter.
    if (location.hash.startsWith("#search/")) amend(address("search", typed()), null);
    else go(address("search", typed()));
  };
  const openFirst = (event: Event) => {
    event.preventDefault();
    const [first] = typed() ? search(model, typed()) : [];
    if (!first) return;
    box.current?.blur();
    go(addressOf(first.node, cellOf(first, typed())));
  };
  const enterResults = (event: KeyboardEvent) => {
    if (event.key !== "ArrowDown") return;
    event.preventDefault();
    document.querySelector<HTMLElement>(".results a")?.focus();
  };
  const label = "Search by lemma, form or class";
  return (
    <form role="search" onSubmit={openFirst}>
      <input
        ref={box}
        type="search"
        dir="auto"
        placeholder={label}
        aria-label={label}
        aria-keyshortcuts="/"
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        onInput={follow}
        onKeyDown={enterResults}
      />
      <kbd aria-hidden="true">/</kbd>
    </form>
  );
}

export function SearchView({ text }: { text: string }) {
  const { model } = useViewer();
  const hits = useMemo(() => search(model, text), [model, text]);
  return (
    <>
      <h1 tabIndex={-1}>
        “<bdi>{text}</bdi>”
      </h1>
      <p class="lead" role="status">
        {hits.length > 0
          ? count(hits.length, "match", "matches")
          : "No lemma, form or class matches."}
      </p>
      <PagedList name="results" items={hits} dir={direction(text)}>
        {(hit) => (
          <>
            <NodeLink node={hit.node} cell={cellOf(hit, text)} />
            <Badges node={hit.node} />
            {hit.cells.map(({ key, forms }) => (
              <span>
                <a href={addressOf(hit.node, key)} class="tags">
                  {key}
                </a>{" "}
                <bdi class="form">{forms.join(" / ")}</bdi>
              </span>
            ))}
            <small class="home">
              {hit.node.kind === "class"
                ? "a class"
                : hit.node.home && <NodeLink node={hit.node.home} />}
            </small>
          </>
        )}
      </PagedList>
    </>
  );
}
