/** A new word: its forms are guessed, the user corrects them, and the theory gets an entry. */

import { useState } from "preact/hooks";

import { address } from "../../viewer/address";
import { direction } from "../../viewer/words";
import { jsonOf, type Message } from "../engine/protocol";
import { Messages } from "../Messages";
import { run } from "../state/jobs";
import { drawn } from "../state/live";
import { rewrite } from "../state/theory";
import { current, draft } from "../state/work";
import { Downloads, DraftField, Form, Heading, type Offer } from "./parts";
import { SettlingInput } from "./SettlingInput";

interface Guess {
  tags: string;
  form: string;
  /** The confidence, if it is low. */
  unsure: string | null;
}

interface Paradigm {
  word: string;
  /** The theory that the guesses are from. */
  theory: string;
  guesses: Guess[];
  /** What the user has typed for each cell. Nothing there leaves the cell unknown. */
  typed: Map<string, string>;
}

export function AddWord() {
  const [text] = draft("word");
  const [paradigm, setParadigm] = useState<Paradigm>();
  const [messages, setMessages] = useState<Message[]>([]);
  const [added, setAdded] = useState<string>();

  const guess = async (word: string, typed: Paradigm["typed"]) => {
    const { theory } = current();
    const reply = await run("Guessing", { command: "guess", word, known: known(typed) });
    const guesses = jsonOf(reply) as Guess[] | undefined;
    setParadigm((shown) =>
      guesses ? { word, theory, guesses, typed } : typed.size > 0 ? shown : undefined,
    );
    setMessages(reply.messages);
    setAdded(undefined);
    return guesses;
  };
  const add = async ({ word, typed }: Paradigm) => {
    // The last correction may have been made too late for the guesses that are shown.
    const guesses = await guess(word, typed);
    if (!guesses) return;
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
        <DraftField name="word" label="Lemma" hint="Lemma" />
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
          <Commit paradigm={paradigm} onAdd={add} onGuess={guess} />
          <Downloads title="Download its forms" offers={offers(paradigm)} />
        </>
      )}
    </>
  );
}

interface CommitProps {
  paradigm: Paradigm;
  onAdd: (paradigm: Paradigm) => Promise<void>;
  onGuess: (word: string, typed: Paradigm["typed"]) => Promise<unknown>;
}

function Commit({ paradigm, onAdd, onGuess }: CommitProps) {
  const { word, theory, typed } = paradigm;
  if (theory !== current().theory) {
    return (
      <p class="row">
        <span class="badge own">These guesses are from before your last change</span>
        <button type="button" onClick={() => void onGuess(word, typed)}>
          Guess again
        </button>
      </p>
    );
  }
  const isKnown = drawn.value?.model.lexemes.some(({ lemma }) => lemma === word.normalize());
  return (
    <p class="row">
      <button type="button" class="primary" onClick={() => void onAdd(paradigm)}>
        {isKnown ? "Change" : "Add"} <bdi>{word}</bdi> {isKnown ? "in" : "to"} the theory
      </button>
      {isKnown && (
        <span class="badge own">The theory has this word, whose forms these replace</span>
      )}
    </p>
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
          <SettlingInput
            class="form"
            value={typed.get(tags) ?? form}
            onEdit={({ currentTarget }) => typed.set(tags, currentTarget.value)}
            onSettle={onCorrect}
          />
        </label>
      ))}
    </div>
  );
}
