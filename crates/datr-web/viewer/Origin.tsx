/** How one form is derived: its parts, and the equation behind each. */

import { useLayoutEffect, useRef, useState } from "preact/hooks";

import { type Disagreement, useAnswer, useViewer } from "./context";
import type { Role } from "./data";
import { Equation } from "./Equations";
import { NodeLink } from "./links";
import type { Cell, Lexeme, Step } from "./model";
import { direction } from "./words";

interface Props {
  lexeme: Lexeme;
  cell: Cell;
  disagreement: Disagreement | undefined;
  takesFocus: boolean;
  onClose: () => void;
}

const HEADINGS: [Role, string][] = [
  ["writes", "Parts"],
  ["respells", "Then respelt by"],
  ["chooses", "Chosen by"],
  ["refers", "Put together by"],
];

export function Origin({ lexeme, cell, disagreement, takesFocus, onClose }: Props) {
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => {
    if (takesFocus) heading.current?.focus({ preventScroll: true });
  }, []);
  const form = cell.forms.join(" / ");
  const parts = cell.steps.filter(({ role, text }) => role === "writes" && text);
  const closeOnEscape = ({ key }: KeyboardEvent) => {
    if (key === "Escape") onClose();
  };
  return (
    <aside class="origin card" aria-label="Derivation" onKeyDown={closeOnEscape}>
      <header>
        <h2 ref={heading} tabIndex={-1}>
          <bdi class="form">{form}</bdi> <span class="tags">{cell.key}</span>
        </h2>
        <button type="button" class="quiet" onClick={onClose}>
          Close
        </button>
      </header>
      {disagreement && <p class="wrong">{disagreement.text}</p>}
      {cell.steps.length === 0 && <p>This derivation is too long to follow, or has no parts.</p>}
      {parts.length > 1 && (
        <p class="morphs form" dir={direction(form)}>
          {parts.map(({ text }) => (
            <bdi>{text}</bdi>
          ))}
        </p>
      )}
      {HEADINGS.map(([role, title]) => (
        <Steps title={title} steps={cell.steps.filter((step) => step.role === role)} />
      ))}
      <EveryStep lexeme={lexeme} cell={cell} />
    </aside>
  );
}

function Steps({ title, steps }: { title: string; steps: Step[] }) {
  if (steps.length === 0) return null;
  return (
    <>
      <h3>{title}</h3>
      <ul class="steps" aria-label={title}>
        {steps.map(({ node, position, role, text }) => (
          <li>
            {(role === "writes" || role === "chooses") && (
              <>
                <bdi class="form part">{text || "∅"}</bdi> <small>from</small>{" "}
              </>
            )}
            <NodeLink node={node} />
            <Equation node={node} position={position} />
          </li>
        ))}
      </ul>
    </>
  );
}

function EveryStep({ lexeme, cell }: { lexeme: Lexeme; cell: Cell }) {
  const { model, host } = useViewer();
  const [isOpen, setOpen] = useState(false);
  const ask = () => (isOpen ? host?.explain(lexeme.name, cell.tags) : undefined);
  const explanation = useAnswer(ask, [isOpen, model]);
  if (!host) return null;
  return (
    <details
      onToggle={({ currentTarget }) => {
        setOpen(currentTarget.open);
      }}
    >
      <summary>Every step</summary>
      <pre tabIndex={0}>{explanation}</pre>
    </details>
  );
}
