/** How each column was read, and the ways to correct that. */

import { PagedList } from "../../viewer/links";
import type { Holding, Reading } from "../engine/protocol";
import { Messages } from "../Messages";
import { checked } from "../state/live";
import { addFiles } from "../state/files";
import { changeSettings, induceAndShow, rewrite } from "../state/theory";
import { current, notices } from "../state/work";
import { FileButton, Heading, type PanelProps, useReadings } from "./parts";
import { TableOptions } from "./TableOptions";

const HOLDINGS: Record<Holding, string> = {
  Lemmas: "lemmas",
  Forms: "forms",
  Tags: "tags of the cell",
  Attributes: "an attribute, not inflected",
  PartsOfSpeech: "parts of speech",
  Morphs: "forms cut into morphs",
  Nothing: "not read",
};

/** What any number of columns can be said to hold, and the option that says it. */
const CORRECTIONS = { Forms: "forms", Attributes: "attributes", Tags: "tags" } as const;

export function Table({ isShown }: PanelProps) {
  const { settings, theory, original, isInduced } = current();
  const hasData = settings.data.length > 0;
  const { read, messages } = useReadings(isShown);
  const remarks = checked.value?.messages.filter(({ level }) => level === "note") ?? [];
  const isNew = ({ text }: { text: string }) => !notices.value.some((it) => it.text === text);
  const extend = async () => {
    notices.value = (await rewrite("Adding the words", { command: "extend" })).messages;
  };
  return (
    <>
      <Heading title="Table">
        {hasData || original === undefined
          ? "Check how your data is read. A theory that you have not edited follows each correction."
          : "This theory has no table. Bring one to check the theory against, or to add its words. Files that the theory loads can be added here too."}
      </Heading>
      <div class="row">
        <FileButton label={hasData ? "Replace the table…" : "Choose files…"} onChoose={addFiles} />
        {(hasData || original === undefined) && (
          <button type="button" onClick={() => void induceAndShow()}>
            {isInduced ? "Induce again" : "Induce a theory"}
          </button>
        )}
        {hasData && theory && (
          <button type="button" onClick={() => void extend()}>
            Bring its new and changed forms into the theory
          </button>
        )}
      </div>
      <Messages messages={[...messages, ...remarks].filter(isNew)} />
      <TableOptions layout={read?.[0]?.layout} />
      {read?.map((reading) => (
        <Columns reading={reading} />
      ))}
      {hasData && read?.length === 0 && (
        <p>{settings.data.join(", ")}: facts, which have no columns.</p>
      )}
    </>
  );
}

function Columns({ reading: { name, columns } }: { reading: Reading }) {
  const correct = (column: string, holds: string) => {
    const { settings } = current();
    const lists = Object.entries(CORRECTIONS).map(([holding, option]): [string, string[]] => {
      const others = (settings[option] ?? []).filter((other) => other !== column);
      return [option, holding === holds ? [...others, column] : others];
    });
    const kept = settings.lemmas === column ? undefined : settings.lemmas;
    void changeSettings({
      ...Object.fromEntries(lists),
      lemmas: holds === "Lemmas" ? column : kept,
    });
  };
  return (
    <section aria-label={name}>
      <h2 class="file">{name}</h2>
      {columns.length === 0 && <p>This format fixes what each of its fields holds.</p>}
      <PagedList name="columns" items={columns}>
        {({ name, holds, samples }) => (
          <>
            <bdi class="name">{name || "(no header)"}</bdi>
            {name ? (
              <select
                aria-label={`What ${name} holds`}
                class={holds}
                value={holds}
                onChange={({ currentTarget }) => correct(name, currentTarget.value)}
              >
                {[...new Set(["Lemmas", ...Object.keys(CORRECTIONS), holds] as Holding[])].map(
                  (each) => (
                    <option key={each} value={each}>
                      {HOLDINGS[each]}
                    </option>
                  ),
                )}
              </select>
            ) : (
              <span>{HOLDINGS[holds]}</span>
            )}
            <span class="samples form">
              {samples.map((sample) => (
                <bdi>{sample}</bdi>
              ))}
            </span>
          </>
        )}
      </PagedList>
    </section>
  );
}
