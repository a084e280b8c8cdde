/** A sketch grammar. */

import { useMemo, useState } from "preact/hooks";

import { type Request, textOf } from "../engine/protocol";
import { Messages } from "../Messages";
import { current } from "../state/work";
import { Choice, Downloads, Heading, type Offer, Page, type PanelProps, useReport } from "./parts";

export function Describe({ isShown }: PanelProps) {
  const [all, setAll] = useState(false);
  const as = (output: string): Request => ({ command: "describe", output, all });
  const { reply, again } = useReport("Describing", as("sketch.html"), isShown, [current().theory]);
  const html = useMemo(() => reply && textOf(reply), [reply]);
  const offers: Offer[] = [
    ["HTML", "-sketch.html", as],
    ["LaTeX", "-sketch.tex", as],
    ["Markdown", "-sketch.md", as],
    ["Entropies (CSV)", "-entropies.csv", as],
  ];
  return (
    <>
      <Heading title="Describe">
        A sketch grammar: classes, sound rules, syncretisms and principal parts.
      </Heading>
      <div class="row">
        <Downloads title="Download the sketch" offers={offers} />
        <Choice isChosen={all} onChange={setAll}>
          Whole lists <code>--all</code>
        </Choice>
      </div>
      {again}
      <Messages messages={reply?.messages} />
      <Page title="The sketch grammar" html={html} />
    </>
  );
}
