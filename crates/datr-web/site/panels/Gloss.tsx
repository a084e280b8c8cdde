/** Running text as interlinear glosses. */

import { useState } from "preact/hooks";

import { type Request, textOf } from "../engine/protocol";
import { Messages } from "../Messages";
import { draft } from "../state/work";
import { Choice, Downloads, Form, Heading, type Offer, Page, useJob, VERBATIM } from "./parts";

export function Gloss() {
  const [text, onInput] = draft("text");
  const [guess, setGuess] = useState(true);
  const { reply, start, again } = useJob("Glossing");
  const as = (output: string, expex = false): Request => ({
    command: "gloss",
    text,
    output,
    guess,
    expex,
  });
  const offers: Offer[] = [
    ["Text", "-gloss.txt", as],
    ["LaTeX (gb4e)", "-gloss.tex", as],
    ["LaTeX (expex)", "-gloss.tex", (output) => as(output, true)],
    ["HTML", "-gloss.html", as],
    ["CoNLL-U", "-gloss.conllu", as],
    ["JSON lines", "-gloss.jsonl", as],
  ];
  return (
    <>
      <Heading title="Gloss">
        Cut each word of a text into morphs, and gloss it by the Leipzig rules.
      </Heading>
      <Form onSubmit={() => start(as("gloss.html"))}>
        <textarea
          {...VERBATIM}
          class="form"
          aria-label="Text"
          placeholder="Running text, or CoNLL-U"
          rows={4}
          value={text}
          onInput={onInput}
        />
        <button class="primary">Gloss</button>
        <Choice isChosen={guess} onChange={setGuess}>
          Guess at unknown words
        </Choice>
      </Form>
      {again}
      <Messages messages={reply?.messages} />
      {reply?.value && <Downloads title="Download the glosses" offers={offers} />}
      <Page title="The glosses" html={reply && textOf(reply)} />
    </>
  );
}
