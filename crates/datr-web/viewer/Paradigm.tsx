/** A lexeme's forms in grids. Choosing one shows its origin. */

import { useLayoutEffect, useMemo, useRef } from "preact/hooks";

import { addressOf } from "./address";
import { type Disagreement, useAnswer, useViewer } from "./context";
import { at, type Grid } from "./data";
import { amend } from "./history";
import type { Cell, Lexeme, Node } from "./model";
import { Origin } from "./Origin";
import { direction } from "./words";

interface Props {
  lexeme: Lexeme;
  /** The node whose view this is. The cells in which it has a say are highlighted. */
  subject: Node;
  chosen: string | undefined;
}

export function Paradigm({ lexeme, subject, chosen }: Props) {
  const { model, host } = useViewer();
  const cells = useMemo(() => model.paradigm(lexeme), [lexeme]);
  const disagreements = useAnswer(() => host?.disagreements(lexeme.name), [host, lexeme]) ?? [];
  const marks = new Map(disagreements.map((each) => [each.cell.join(" "), each]));
  const keys = new Set(cells.map(({ key }) => key));
  const [grids, wasChosenHere] = [useRef<HTMLDivElement>(null), useRef(false)];
  const chosenLink = () => grids.current?.querySelector<HTMLElement>("[aria-current]");
  useLayoutEffect(() => {
    chosenLink()?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }, [chosen]);

  const choose = (cell: Cell) => {
    wasChosenHere.current = true;
    amend(addressOf(subject, cell.key));
  };
  const close = () => {
    chosenLink()?.focus();
    amend(addressOf(subject));
  };
  const field = (position: number | null) => {
    if (position === null) return <td class="absent">—</td>;
    const cell = at(cells, position);
    const props = { cell, subject, mark: marks.get(cell.key), isChosen: cell.key === chosen };
    return <Field {...props} onChoose={choose} />;
  };
  const cell = cells.find(({ key }) => key === chosen);
  return (
    <>
      {chosen !== undefined && !cell && (
        <p class="wrong">There is no form in the cell “{chosen}”.</p>
      )}
      <div class="paradigm">
        <div class="grids" ref={grids} dir={direction(cells.at(-1)?.forms[0] ?? "")}>
          {model.grids(lexeme).map((grid) => (
            <Table grid={grid} field={field} />
          ))}
        </div>
        {cell && (
          <Origin
            {...{ lexeme, cell, disagreement: marks.get(cell.key) }}
            key={cell.key}
            takesFocus={wasChosenHere.current}
            onClose={close}
          />
        )}
      </div>
      {disagreements.map(
        (each) => !keys.has(each.cell.join(" ")) && <p class="wrong">{each.text}</p>,
      )}
    </>
  );
}

function Table({ grid, field }: { grid: Grid; field: (position: number | null) => unknown }) {
  const [corner, ...columns] = grid.header;
  return (
    <div class="sheet card" tabIndex={-1}>
      <table>
        {grid.title !== null && <caption class="tags">{grid.title}</caption>}
        {corner !== undefined && (
          <thead>
            <tr class="tags">
              <td>{corner}</td>
              {columns.map((column) => (
                <th scope="col">{column}</th>
              ))}
            </tr>
          </thead>
        )}
        <tbody>
          {grid.rows.map(([label, positions]) => (
            <tr>
              <th scope="row" class="tags">
                <bdi>{label}</bdi>
              </th>
              {positions.map(field)}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

interface FieldProps {
  cell: Cell;
  subject: Node;
  mark: Disagreement | undefined;
  isChosen: boolean;
  onChoose: (cell: Cell) => void;
}

function Field({ cell, subject, mark, isChosen, onChoose }: FieldProps) {
  const hasSay =
    subject.kind === "lexeme" ? cell.isOverride : cell.steps.some(({ node }) => node === subject);
  const givers = cell.givers.map((node) => (node.kind === "lexeme" ? "its own" : node.name));
  const choose = (event: MouseEvent) => {
    if (event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    onChoose(cell);
  };
  return (
    <td class={mark ? "wrong" : hasSay ? "own" : undefined} data-cell={cell.key}>
      <a href={addressOf(subject, cell.key)} aria-current={isChosen || undefined} onClick={choose}>
        <bdi class="form">{cell.forms.join(" / ")}</bdi>
        <small class="givers">{givers.join(" + ")}</small>
        {mark && (
          <small class="expected">
            table: <bdi>{mark.expected ?? "none"}</bdi>
          </small>
        )}
      </a>
    </td>
  );
}
