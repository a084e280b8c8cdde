/** The theory's diagnostics, and the facts that it does not give. */

import { addressOf } from "../../viewer/address";
import type { Disagreement } from "../../viewer/context";
import type { Place } from "../engine/protocol";
import { Said } from "../Messages";
import { checked, drawn } from "../state/live";
import { current } from "../state/work";

export function Problems({ onChoose }: { onChoose: (place: Place | undefined) => void }) {
  const { theory, theoryName } = current();
  if (!checked.value) return <p class="verdict">{theory && "Checking…"}</p>;
  const { findings, messages } = checked.value;
  const { diagnostics = [], disagreements = [], total = 0 } = findings ?? {};
  const failures = messages.filter(({ level }) => level === "error");
  const isSound = total + failures.length === 0 && diagnostics.every((it) => it.level !== "error");
  const summary = messages.findLast(({ level }) => level === "summary")?.text;
  const isStale = checked.value.theory !== theory;
  return (
    <div class="problems" aria-busy={isStale}>
      <p class={`verdict ${isSound ? "sound" : "wrong"}`} role="status">
        {summary ?? (isSound ? "no errors" : "not checked")}
      </p>
      <ul>
        {failures.map((message) => (
          <li>
            <Said message={message} />
          </li>
        ))}
        {diagnostics.map((diagnostic) => (
          <li>
            <button
              type="button"
              onClick={() => onChoose(diagnostic.labels.find(({ file }) => file === theoryName))}
            >
              <Said message={diagnostic} />
            </button>
          </li>
        ))}
        {disagreements.map((each) => (
          <li>
            <Fact disagreement={each} />
          </li>
        ))}
        {total > disagreements.length && (
          <li>
            and {(total - disagreements.length).toLocaleString("en")} more, each marked in its
            paradigm
          </li>
        )}
      </ul>
    </div>
  );
}

function Fact({ disagreement: { node, cell, text } }: { disagreement: Disagreement }) {
  const lexeme = drawn.value?.model.node(node ?? "");
  return lexeme ? <a href={addressOf(lexeme, cell.join(" "))}>{text}</a> : <>{text}</>;
}
