/** From a node and a path to a form, and back. */

import { useState } from "preact/hooks";

import { addressOf } from "../../viewer/address";
import { NodeLink } from "../../viewer/links";
import { perCent } from "../../viewer/words";
import { linesOf, textOf } from "../engine/protocol";
import { Messages } from "../Messages";
import { drawn } from "../state/live";
import { draft } from "../state/work";
import { Choice, DraftField, Form, Heading, useJob } from "./parts";

/** A line of `lookup --format json`: what the theory gives, a guess, or neither. */
interface Analysis {
  form: string;
  path?: string[];
  node?: string;
  lemma?: string;
  class?: string | null;
  confidence?: number;
}

export function Ask() {
  return (
    <>
      <Heading title="Ask">Get a form from the theory, or find where a form comes from.</Heading>
      <Query />
      <Lookup />
    </>
  );
}

function Query() {
  const [text] = draft("query");
  const [explain, setExplain] = useState(false);
  const { reply, start, again } = useJob("Answering");
  const answers = reply && textOf(reply);
  return (
    <section aria-label="Query">
      <h2>Query</h2>
      <Form onSubmit={() => start({ command: "query", text, explain })}>
        <DraftField name="query" label="Query" hint="A lemma and tags, or Node:<path>" dir="ltr" />
        <button class="primary">Ask</button>
        <Choice isChosen={explain} onChange={setExplain}>
          Show every step
        </Choice>
      </Form>
      {again}
      <div role="status">
        {answers && (
          <pre class="answers card" tabIndex={0}>
            {answers}
          </pre>
        )}
      </div>
      <Messages messages={reply?.messages} />
    </section>
  );
}

function Lookup() {
  const [text] = draft("forms");
  const [guess, setGuess] = useState(true);
  const { reply, start, again } = useJob("Looking up");
  const forms = text.split(/[,،]/).map((form) => form.trim());
  const analyses = ((reply && linesOf(reply)) ?? []) as Analysis[];
  const found = analyses.filter(({ path }) => path);
  return (
    <section aria-label="Look up">
      <h2>Look up</h2>
      <Form onSubmit={() => start({ command: "lookup", forms, guess })}>
        <DraftField name="forms" label="Forms" hint="Forms, with commas between them" />
        <button class="primary">Look up</button>
        <Choice isChosen={guess} onChange={setGuess}>
          Guess at unknown forms
        </Choice>
      </Form>
      {again}
      {found.length > 0 && (
        <div class="sheet card">
          <table>
            <thead>
              <tr>
                {["Form", "Lemma", "Cell", "Class", "Confidence"].map((heading) => (
                  <th scope="col">{heading}</th>
                ))}
              </tr>
            </thead>
            <tbody>
              {found.map((analysis) => (
                <Row analysis={analysis} />
              ))}
            </tbody>
          </table>
        </div>
      )}
      <Messages messages={reply?.messages} />
    </section>
  );
}

function Row({ analysis }: { analysis: Analysis }) {
  const { form, path = [], node, lemma, confidence } = analysis;
  const model = drawn.value?.model;
  const [known, cell] = [model?.node(node ?? ""), path.join(" ")];
  const home = known?.kind === "lexeme" ? known.home : model?.classByName.get(analysis.class ?? "");
  return (
    <tr>
      <td class="form" dir="auto">
        {form}
      </td>
      <td class="form" dir="auto">
        {known ? <NodeLink node={known} /> : (lemma ?? node)}
      </td>
      <td class="tags">{known ? <a href={addressOf(known, cell)}>{cell}</a> : cell}</td>
      <td>{home && <NodeLink node={home} />}</td>
      <td>{confidence === undefined ? "known" : `guess, ${perCent(confidence)}`}</td>
    </tr>
  );
}
