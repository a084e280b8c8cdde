/** The page: its tabs, and which panel an address stands for. */

import type { FunctionComponent } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import { OVERVIEW, titleOf, viewAt } from "../viewer/address";
import { useHash } from "../viewer/history";
import { ThemeButton } from "../viewer/ThemeButton";
import { Confirmation } from "./Confirmation";
import { Editor } from "./editor/Editor";
import { AddWord } from "./panels/AddWord";
import { Ask } from "./panels/Ask";
import { Audit } from "./panels/Audit";
import { Describe } from "./panels/Describe";
import { Download } from "./panels/Download";
import { Gloss } from "./panels/Gloss";
import { Grammar } from "./panels/Grammar";
import type { PanelProps } from "./panels/parts";
import { Start } from "./panels/Start";
import { Table } from "./panels/Table";
import { drawn } from "./state/live";
import { notices, openings, work, type Work } from "./state/work";
import { Status } from "./Status";

const [OPEN, THEORY] = ["#open", "#theory"];

/** Any other address is the viewer's. */
const PANELS: [hash: string, title: string, FunctionComponent<PanelProps>][] = [
  ["#table", "Table", Table],
  ["#ask", "Ask", Ask],
  ["#add", "Add a word", AddWord],
  ["#gloss", "Gloss", Gloss],
  ["#audit", "Audit", Audit],
  ["#describe", "Describe", Describe],
  ["#download", "Download", Download],
];

export function App() {
  const [hash, open] = [useHash(), work.value];
  return (
    <div class="app">
      {open ? <Bench key={openings.value} open={open} hash={hash} /> : <Welcome />}
      <Status />
      <Confirmation />
    </div>
  );
}

/** What was said of one view would only be in the way of the next, but for errors to mend there. */
function clearNotices({ target }: MouseEvent): void {
  const isMending = target instanceof HTMLAnchorElement && target.hash === "#table";
  notices.value = notices.value.filter(({ level }) => isMending && level === "error");
}

function Welcome() {
  useLayoutEffect(() => {
    document.title = "datr workbench";
  }, []);
  return (
    <>
      <header class="masthead">
        <span class="brand">datr</span>
        <ThemeButton />
      </header>
      <main class="opening">
        <Start />
      </main>
    </>
  );
}

function Bench({ open, hash }: { open: Work; hash: string }) {
  const panel = PANELS.find(([own]) => own === hash);
  const isViewer = !panel && hash !== OPEN && hash !== THEORY;
  // The viewer keeps its place while another tab is open.
  const viewerHash = useRef(OVERVIEW);
  if (isViewer) viewerHash.current = hash || OVERVIEW;
  const view = drawn.value && viewAt(drawn.value.model, viewerHash.current);
  useLayoutEffect(() => {
    const other =
      hash === OPEN ? "Open" : hash === THEORY ? "Theory" : view ? titleOf(view) : "Grammar";
    document.title = `${panel?.[1] ?? other} · ${open.name} · datr`;
  });
  const tab = (href: string, title: string, isCurrent = href === hash) => (
    <a
      href={href}
      aria-current={isCurrent ? "page" : undefined}
      class={href === THEORY ? "narrow" : undefined}
    >
      {title}
    </a>
  );
  return (
    <>
      <header class="masthead">
        <span class="brand">datr</span>
        <nav aria-label="Views" onClick={clearNotices}>
          {tab(OPEN, "Open")}
          {tab(THEORY, "Theory")}
          {tab(viewerHash.current, "Grammar", isViewer)}
          {PANELS.map(([href, title]) => tab(href, title))}
        </nav>
        <ThemeButton />
      </header>
      {hash === OPEN && (
        <main class="opening">
          <Start />
        </main>
      )}
      <main class="bench" hidden={hash === OPEN} data-tab={hash === THEORY ? "theory" : "panel"}>
        <Editor shown={view?.kind === "node" ? view.node : undefined} isViewerOpen={isViewer} />
        <div class="panel" hidden={panel !== undefined}>
          <Grammar view={view} />
        </div>
        {PANELS.map(([own, , Panel]) => (
          <div class="panel page" id={`${own.slice(1)}-panel`} hidden={own !== hash}>
            <Panel isShown={own === hash} />
          </div>
        ))}
      </main>
    </>
  );
}
