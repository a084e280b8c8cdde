/** A theory's picture, classes and paradigms. The workbench and the page of `datr graph` share it. */

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";

import { address, OVERVIEW, type View } from "./address";
import { Context, type Host } from "./context";
import { recall, remember } from "./history";
import type { Model } from "./model";
import { ClassView, LexemeView } from "./NodeView";
import { Overview } from "./Overview";
import { Picture } from "./Picture";
import { isTyping, SearchBox, SearchView } from "./Search";
import "./viewer.css";

/** Browsers refuse to rewrite the history at every frame of a scroll. */
const SCROLL_PAUSE_MS = 100;

interface Props {
  model: Model;
  view: View;
  host?: Host;
  /** What stands before and after the search box. */
  before?: ComponentChildren;
  after?: ComponentChildren;
}

export function Viewer({ model, view, host, before, after }: Props) {
  const context = useMemo(() => ({ model, ...(host && { host }) }), [model, host]);
  const node = view.kind === "node" ? view.node : undefined;
  const text = view.kind === "search" ? view.text : "";
  const isFirst = useRef(true);
  useLayoutEffect(() => {
    isFirst.current = false;
  }, []);
  return (
    <Context.Provider value={context}>
      <div class="viewer" data-view={view.kind}>
        <div class="bar">
          {before}
          <SearchBox text={text} />
          {after}
        </div>
        <div class="panes">
          <Picture current={node} />
          <Pane
            key={`${node?.kind ?? view.kind} ${node?.name ?? text}`}
            takesFocus={!isFirst.current}
          >
            <Content view={view} />
          </Pane>
        </div>
      </div>
    </Context.Provider>
  );
}

function Content({ view }: { view: View }) {
  switch (view.kind) {
    case "overview":
      return <Overview />;
    case "search":
      return <SearchView text={view.text} />;
    case "node":
      return view.node.kind === "class" ? (
        <ClassView shown={view.node} cell={view.cell} />
      ) : (
        <LexemeView lexeme={view.node} cell={view.cell} />
      );
    case "missing":
      return (
        <>
          <h1 tabIndex={-1}>Not found</h1>
          <p>{view.why}</p>
          <p class="trail">
            <a href={OVERVIEW}>All classes</a>
            {view.name && <a href={address("search", view.name)}>Search for it</a>}
          </p>
        </>
      );
  }
}

/** One view. It comes back scrolled as it was left. */
function Pane({ takesFocus, children }: { takesFocus: boolean; children: ComponentChildren }) {
  const [pane, timer] = [useRef<HTMLDivElement>(null), useRef(0)];
  useLayoutEffect(() => {
    const scrolled = recall("scroll");
    if (typeof scrolled === "number") pane.current?.scrollTo(0, scrolled);
    if (takesFocus && !isTyping())
      pane.current?.querySelector("h1")?.focus({ preventScroll: true });
    return () => {
      clearTimeout(timer.current);
    };
  }, []);
  const keep = () => {
    clearTimeout(timer.current);
    remember("scroll", pane.current?.scrollTop);
  };
  const keepSoon = () => {
    clearTimeout(timer.current);
    timer.current = window.setTimeout(keep, SCROLL_PAUSE_MS);
  };
  return (
    <div class="view" ref={pane} onScroll={keepSoon} onClickCapture={keep}>
      {children}
    </div>
  );
}
