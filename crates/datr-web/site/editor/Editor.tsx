/** The theory's text, linked to the viewer, with its problems below. */

import { useSignalEffect } from "@preact/signals";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";

import { addressOf } from "../../viewer/address";
import { go } from "../../viewer/history";
import { ancestors, type Node } from "../../viewer/model";
import type { Place } from "../engine/protocol";
import { checked, drawn, locate, nodeAt } from "../state/live";
import { rewrite } from "../state/theory";
import { change, current, isEdited, notices, work } from "../state/work";
import { Problems } from "./Problems";
import { TheoryEditor } from "./view";

/** The cursor must rest this long in a node before the viewer follows it. */
const REST_MS = 250;

let editor: TheoryEditor | undefined;

/** Puts the user at `place`. On a narrow screen the editor has a tab of its own. */
export function editAt(place: Place | undefined): void {
  if (!place) return;
  if (!document.querySelector(".editor")?.checkVisibility()) go("#theory");
  requestAnimationFrame(() => editor?.select(place));
}

interface Props {
  /** The node that the viewer shows. */
  shown: Node | undefined;
  isViewerOpen: boolean;
}

export function Editor(props: Props) {
  const [parent, latest, resting] = [useRef<HTMLDivElement>(null), useRef(props), useRef(0)];
  latest.current = props;
  const showNodeAt = async (line: number) => {
    const node = drawn.peek()?.model.node((await nodeAt(line)) ?? "");
    const { shown, isViewerOpen } = latest.current;
    if (node && isViewerOpen && !isAtStake(node, shown)) go(addressOf(node));
  };
  useLayoutEffect(() => {
    if (!parent.current) return undefined;
    const made = new TheoryEditor(parent.current, current().theory, {
      onEdit: (theory) => change({ theory }),
      onMove(line) {
        clearTimeout(resting.current);
        resting.current = window.setTimeout(() => void showNodeAt(line), REST_MS);
      },
    });
    editor = made;
    return () => {
      clearTimeout(resting.current);
      made.destroy();
    };
  }, []);
  const open = current();
  useLayoutEffect(() => editor?.setText(open.theory), [open.theory]);
  useSignalEffect(() => {
    const { theory = "", findings } = checked.value ?? {};
    editor?.mark(theory, work.peek()?.theoryName ?? "", findings?.diagnostics ?? []);
  });
  useEffect(() => {
    if (props.shown) void locate(props.shown.name).then((place) => place && editor?.show(place));
  }, [props.shown?.name]);

  const format = async () => {
    notices.value = (await rewrite("Formatting", { command: "format" })).messages;
  };
  return (
    <section class="editor" aria-label="Theory">
      <div class="bar row">
        <span class="name">{open.theoryName}</span>
        <small>{isEdited(open) && "edited"}</small>
        <button type="button" onClick={() => void format()}>
          Format
        </button>
      </div>
      <div class="text" ref={parent} />
      <Problems onChoose={editAt} />
    </section>
  );
}

/** Whoever edits a class of the lexeme in view wants to watch that lexeme change. */
function isAtStake(node: Node, shown: Node | undefined): boolean {
  if (shown?.kind !== "lexeme") return node.name === shown?.name;
  const isHelper = node.kind === "class" && node.isHelper;
  return isHelper || [shown, ...ancestors(shown)].some(({ name }) => name === node.name);
}
