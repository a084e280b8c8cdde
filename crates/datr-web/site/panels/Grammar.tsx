/** The viewer, with what only a page that runs the toolchain can add to it. */

import { useMemo } from "preact/hooks";

import type { View } from "../../viewer/address";
import type { Host } from "../../viewer/context";
import { Viewer } from "../../viewer/Viewer";
import { editAt } from "../editor/Editor";
import { Messages } from "../Messages";
import { jobs } from "../state/jobs";
import * as live from "../state/live";
import { current } from "../state/work";
import { Choice } from "./parts";

export function Grammar({ view }: { view: View | undefined }) {
  const [drawn, findings] = [live.drawn.value, live.checked.value?.findings];
  const isCurrent = drawn?.theory === current().theory;
  const host = useMemo(
    (): Host => ({
      disagreeing: new Set(findings?.nodes),
      disagreements: live.disagreements,
      explain: live.explain,
      edit: isCurrent ? (node, at) => void live.locate(node, at).then(editAt) : undefined,
    }),
    [findings, isCurrent],
  );
  if (!drawn || !view) return <Absent />;

  const isAll = live.classesDrawn.value === live.ALL_CLASSES;
  const drawAll = (all: boolean) =>
    (live.classesDrawn.value = all ? live.ALL_CLASSES : live.USUAL_CLASSES);
  const hasErrors = live.drawingFailure.value.length > 0;
  const after = (
    <>
      {!isCurrent && (
        <small class={hasErrors ? "badge wrong" : "badge"}>
          {hasErrors ? "last version without errors" : "updating…"}
        </small>
      )}
      {(isAll || drawn.model.data.leftOut > 0) && (
        <Choice isChosen={isAll} onChange={drawAll}>
          Draw all
        </Choice>
      )}
    </>
  );
  return <Viewer model={drawn.model} view={view} host={host} after={after} />;
}

function Absent() {
  const failure = live.drawingFailure.value;
  const isComing = failure.length === 0 && (jobs.value.length > 0 || current().theory !== "");
  return (
    <div class="page">
      <h1>{isComing ? "One moment…" : "No grammar yet"}</h1>
      {!isComing && failure.length === 0 && (
        <p>
          Write a theory in the editor, or induce one from <a href="#table">the table</a>.
        </p>
      )}
      <Messages messages={failure} />
    </div>
  );
}
