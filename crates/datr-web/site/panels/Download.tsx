/** The files that can be written of the theory and its table. */

import type { Request } from "../engine/protocol";
import { saveAs } from "../state/jobs";
import { classesDrawn } from "../state/live";
import { current, isEdited } from "../state/work";
import { Downloads, Heading, type Offer, type PanelProps, useReadings } from "./parts";

const dump = (output: string): Request => ({ command: "dump", output, unimorph: false });
const graph = (output: string): Request => ({
  command: "graph",
  output,
  classes: classesDrawn.peek(),
});
const learn = (output: string): Request => ({ command: "learn", output });

const FORMS: Offer[] = [
  ["Excel", "-forms.xlsx", dump],
  ["CSV", "-forms.csv", dump],
  ["TSV", "-forms.tsv", dump],
  ["UniMorph", "-unimorph.tsv", (output) => ({ command: "dump", output, unimorph: true })],
  ["JSON", "-forms.json", dump],
  ["JSON lines", "-forms.jsonl", dump],
  ["DATR facts", "-facts.dtr", dump],
];

const PARADIGMS: Offer[] = [
  ["LaTeX", "-paradigms.tex", dump],
  ["HTML", "-paradigms.html", dump],
  ["Markdown", "-paradigms.md", dump],
];

const HIERARCHY: Offer[] = [
  ["Page to send", "-report.html", graph],
  ["SVG", ".svg", graph],
  ["Graphviz", ".dot", graph],
  ["Mermaid", ".mmd", graph],
];

const RULES: Offer[] = [
  ["TSV", "-rules.tsv", learn],
  ["DATR", "-rules.dtr", learn],
];

export function Download({ isShown }: PanelProps) {
  const open = current();
  const { theoryName, theory, original, settings } = open;
  const arePairs = useReadings(isShown).read?.some(({ layout }) => layout === "pairs");
  const checks: Offer[] = [
    ["Problems (JSON lines)", "-check.jsonl", () => ({ command: "checkReport" })],
  ];
  if (original && isEdited(open)) {
    checks.push([
      "Answers that your edits change",
      "-diff.txt",
      () => ({ command: "diff", old: original }),
    ]);
  }
  // A table is filled in its own format, but for the workbooks that can only be read.
  const extension =
    /\.\w+$/.exec(settings.data[0] ?? "")?.[0].replace(/^\.(ods|xls)$/i, ".xlsx") ?? ".txt";
  const filled: Offer = [
    "With its gaps filled",
    `-filled${extension}`,
    (output) => ({ command: "fill", output }),
  ];
  return (
    <>
      <Heading title="Download">
        Your work is kept in this browser only, and goes if its data is cleared. Keep a copy of the
        theory.
      </Heading>
      <div class="offers">
        <div class="downloads row" role="group" aria-label="The theory">
          <span>The theory</span>
          <button type="button" class="primary" onClick={() => saveAs(theoryName, theory)}>
            {theoryName}
          </button>
        </div>
        <Downloads title="Every form" offers={FORMS} />
        <Downloads title="Paradigms for print" offers={PARADIGMS} />
        <Downloads title="The hierarchy" offers={HIERARCHY} />
        <Downloads title="Checks" offers={checks} />
        {open.hasTable && <Downloads title="The table" offers={[filled]} />}
        {arePairs && <Downloads title="Rules from a table of pairs" offers={RULES} />}
      </div>
      <p>
        <a href="#gloss">Glosses</a>, <a href="#audit">the audit</a>,{" "}
        <a href="#describe">the sketch grammar</a> and <a href="#add">a new word’s forms</a> are
        downloaded where they are shown.
      </p>
    </>
  );
}
