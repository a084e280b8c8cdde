/** A new word: its forms are guessed, the user corrects them, and the theory gets an entry. */

import { useState } from "preact/hooks";

import { address } from "../../viewer/address";
import { direction } from "../../viewer/words";
import { jsonOf, type Message } from "../engine/protocol";
import { Messages } from "../Messages";
import { run } from "../state/jobs";
import { rewrite } from "../state/theory";
import { draft } from "../state/work";
import { Downloads, Form, Heading, type Offer, VERBATIM } from "./parts";

interface Guess {
  tags: string;
  form: string;
  /** The confidence, if it is low. */
  unsure: string | null;
}

interface Paradigm {
  word: string;
  guesses: Guess[];
  /** What the user has typed for each cell. Nothing there leaves the cell unknown. */
  typed: Map<string, string>;
}

export function AddWord() {
  const [text, onInput] = draft("word");
  const [paradigm, setParadigm] = useState<Paradigm>();
  const [messages, setMessages] = useState<Message[]>([]);
  const [added, setAdded] = useState<string>();

  const guess = async (word: string, typed: Paradigm["typed"]) => {
    const reply = await run("Guessing", { command: "guess", word, known: known(typed) });
    const guesses = jsonOf(reply) as Guess[] | undefined;
    setParadigm((shown) =>
      guesses ? { word, guesses, typed } : typed.size > 0 ? shown : undefined,
    );
    setMessages(reply.messages);
    setAdded(undefined);
  };
  const add = async ({ word, guesses, typed }: Paradigm) => {
    const rows = guesses.map(({ tags, form }): [string, string, string] => [
      word,
      (typed.get(tags) ?? form).trim(),
      tags,
    ]);
    const reply = await rewrite("Adding the word", { command: "addWord", rows });
    setMessages(reply.messages);
    if (!reply.value) return;
    setParadigm(undefined);
    setAdded(word);
  };
  return (
    <>
      <Heading title="Add a word">
        Its forms are guessed from the theory’s words. Correct one, and the others are guessed
        again.
      </Heading>
      <Form onSubmit={() => void guess(text.trim(), new Map())}>
        <input
          {...VERBATIM}
          aria-label="Lemma"
          placeholder="Lemma"
          value={text}
          onInput={onInput}
        />
        <button class={paradigm ? "" : "primary"}>Guess its forms</button>
      </Form>
      <Messages messages={messages} />
      {added !== undefined && (
        <p>
          <a href={address("search", added)}>Find {<bdi>{added}</bdi>} in the grammar</a>
        </p>
      )}
      {paradigm && (
        <>
          <Fields paradigm={paradigm} onCorrect={() => void guess(paradigm.word, paradigm.typed)} />
          <p class="row">
            <button type="button" class="primary" onClick={() => void add(paradigm)}>
              Add {<bdi>{paradigm.word}</bdi>} to the theory
            </button>
          </p>
          <Downloads title="Download its forms" offers={offers(paradigm)} />
        </>
      )}
    </>
  );
}

function known(typed: Paradigm["typed"]): [string, string][] {
  return [...typed].flatMap(([tags, form]) => (form.trim() ? [[tags, form.trim()]] : []));
}

function offers({ word, typed }: Paradigm): Offer[] {
  return ["CSV", "TSV"].map((label) => [
    label,
    `-${word}.${label.toLowerCase()}`,
    (output) => ({ command: "guess", word, known: known(typed), output }),
  ]);
}

function Fields({ paradigm, onCorrect }: { paradigm: Paradigm; onCorrect: () => void }) {
  const { word, guesses, typed } = paradigm;
  return (
    <div class="guesses" dir={direction(word)}>
      {guesses.map(({ tags, form, unsure }) => (
        <label key={tags} class={typed.has(tags) ? "typed" : unsure ? "unsure" : undefined}>
          <span>
            <bdi class="tags">{tags.replaceAll(";", " ")}</bdi>{" "}
            <small>{typed.has(tags) ? "yours" : unsure && `unsure, ${unsure}`}</small>
          </span>
          <input
            {...VERBATIM}
            class="form"
            value={typed.get(tags) ?? form}
            onInput={({ currentTarget }) => typed.set(tags, currentTarget.value)}
            onChange={onCorrect}
          />
        </label>
      ))}
    </div>
  );
}
