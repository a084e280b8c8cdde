/** The first view: ways to bring a table or a theory, examples, and stored work. */

import { signal } from "@preact/signals";
import { useState } from "preact/hooks";

import { useAnswer } from "../../viewer/context";
import { confirm } from "../Confirmation";
import { editAt } from "../editor/Editor";
import { EXAMPLES } from "../examples";
import { PASTED } from "../state/files";
import { deleteStored, openExample, openFiles, openStored } from "../state/opening";
import { entries, type Entry } from "../state/storage";
import { FileButton, Form, VERBATIM } from "./parts";

export function Start() {
  const [pasted, setPasted] = useState("");
  return (
    <div class="start">
      <h1>From a table of forms to a grammar</h1>
      <p class="lead">
        Bring a spreadsheet of inflected words, and get a small, exact DATR theory to read, edit and
        query. It all runs in this browser: your data is sent nowhere.
      </p>
      <div class="bring card">
        <div>
          <FileButton label="Choose files…" onChoose={openFiles} />
          <p>or drop them anywhere on this page.</p>
          <small>
            CSV, TSV, xlsx, ods, UniMorph, Paralex, CoNLL-U or DATR. Bring a theory together with a
            table to check one against the other.
          </small>
        </div>
        <Form onSubmit={() => void openFiles([new File([pasted], PASTED)])}>
          <textarea
            {...VERBATIM}
            dir="ltr"
            aria-label="Paste a table or a theory"
            placeholder={
              "Or paste a table or a theory:\n\nlemma, sg, pl\ncat, cat, cats\nox, ox, oxen"
            }
            rows={6}
            wrap="off"
            value={pasted}
            onInput={({ currentTarget }) => setPasted(currentTarget.value)}
          />
          <button disabled={!pasted.trim()}>Use this text</button>
          <button type="button" class="quiet" onClick={() => void startEmpty()}>
            Start an empty theory
          </button>
        </Form>
      </div>
      <Stored />
      <h2>Examples</h2>
      <ul class="examples">
        {EXAMPLES.map((example) => (
          <li>
            <button type="button" onClick={() => void openExample(example)}>
              <b>{example.title}</b> <small>{example.shows}</small>
            </button>
          </li>
        ))}
      </ul>
      <p>
        <small>The examples were written for this project by a language model.</small>
      </p>
    </div>
  );
}

async function startEmpty(): Promise<void> {
  await openFiles([new File([], "new.dtr")]);
  editAt({ line: 1, column: 1, end_line: 1, end_column: 1 });
}

const deletions = signal(0);

function Stored() {
  const stored = useAnswer(() => entries().catch(() => []), [deletions.value]) ?? [];
  const remove = async ({ id, name }: Entry) => {
    if (!(await confirm(`Delete ${name} from this browser, with any edits?`, "Delete it"))) return;
    await deleteStored(id);
    deletions.value++;
  };
  if (stored.length === 0) return null;
  const when = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
  return (
    <>
      <h2>Your work in this browser</h2>
      <ul class="stored card">
        {stored.map((entry) => (
          <li key={entry.id} class="row">
            <button type="button" class="quiet open" onClick={() => void openStored(entry.id)}>
              {entry.name}
            </button>
            {entry.isEdited && <small class="badge own">edited</small>}
            <small class="when">{when.format(entry.savedAt)}</small>
            <button
              type="button"
              class="quiet"
              aria-label={`Delete ${entry.name}`}
              onClick={() => void remove(entry)}
            >
              Delete
            </button>
          </li>
        ))}
      </ul>
    </>
  );
}
