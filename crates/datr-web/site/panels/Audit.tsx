/** The forms that are probably mistakes. */

import { useMemo, useState } from "preact/hooks";

import { address } from "../../viewer/address";
import { PagedList } from "../../viewer/links";
import { perCent } from "../../viewer/words";
import { linesOf, type Request } from "../engine/protocol";
import { Messages } from "../Messages";
import { current } from "../state/work";
import { Choice, Downloads, Heading, type Offer, type PanelProps, useReport } from "./parts";

/** A line of `audit --format json`. */
interface Suspect {
  lemma: string;
  form: string;
  tags: string;
  expected: string;
  confidence: number;
  file: string;
  line: number;
  reason: string;
  others: Suspect[];
}

export function Audit({ isShown }: PanelProps) {
  const { files, settings, theory } = current();
  const [all, setAll] = useState(false);
  const table = current().hasTable ?? false;
  const as = (output: string): Request => ({ command: "audit", output, all, table });
  const inputs = table ? [files, settings] : [theory];
  const { reply, again } = useReport("Auditing", as("audit.jsonl"), isShown, inputs);
  const suspects = useMemo(() => (reply ? linesOf(reply) : []) as Suspect[], [reply]);
  const offers: Offer[] = [
    ["Text", "-audit.txt", as],
    ["JSON lines", "-audit.jsonl", as],
  ];
  return (
    <>
      <Heading title="Audit">
        The forms of the {table ? "table" : "theory"} that are probably mistakes, the most doubtful
        first. Some will be true irregularities.
      </Heading>
      <div class="row">
        <Choice isChosen={all} onChange={setAll}>
          Also the less doubtful <code>--all</code>
        </Choice>
      </div>
      {again}
      <Messages messages={reply?.messages} />
      {suspects.length > 0 && <Downloads title="Download the list" offers={offers} />}
      <PagedList name="suspects" items={suspects}>
        {(suspect) => (
          <>
            {[suspect, ...suspect.others].map(({ lemma, tags, form, expected }) => (
              <div>
                <a href={address("search", form)} class="form">
                  <bdi>{lemma}</bdi>
                </a>{" "}
                <span class="tags">{tags.replaceAll(";", " ")}</span> has{" "}
                <bdi class="form has">{form}</bdi>, expected{" "}
                <bdi class="form expected">{expected}</bdi>
              </div>
            ))}
            <small>
              {suspect.file}:{suspect.line} · {perCent(suspect.confidence)} · {suspect.reason}
            </small>
          </>
        )}
      </PagedList>
    </>
  );
}
