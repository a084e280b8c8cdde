/** What several panels have. */

import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";

import { useAnswer } from "../../viewer/context";
import { jsonOf, type Reading, type Reply, type Request } from "../engine/protocol";
import { download, run, wasStopped } from "../state/jobs";
import { readings } from "../state/live";
import { current, draft, withoutExtension } from "../state/work";

export interface PanelProps {
  isShown: boolean;
}

/** The reply to the last request that a panel started. */
interface Result {
  reply: Reply | undefined;
  start: (request: Request) => void;
  /** Whether `inputs` have changed since. */
  isStale: boolean;
  /** A way to run it again, if it is stale or was stopped. Each run may be long, so none starts itself. */
  again: ComponentChildren;
}

export function useJob(title: string, inputs: unknown[] = [current().theory]): Result {
  const [last, setLast] = useState<{ request: Request; inputs: unknown[]; reply?: Reply }>();
  const start = (request: Request) => {
    setLast({ request, inputs });
    void run(title, request).then((reply) => setLast({ request, inputs, reply }));
  };
  const isStale = inputs.some((input, at) => input !== last?.inputs[at]);
  const again = last?.reply && (isStale || wasStopped(last.reply)) && (
    <p class="again row">
      {isStale && <span class="badge own">This result is from before your last change</span>}
      <button type="button" onClick={() => start(last.request)}>
        Run again
      </button>
    </p>
  );
  return { reply: last?.reply, start, isStale, again };
}

/** A job that starts when its panel is opened, if its result is stale, and when its options change. */
export function useReport(title: string, request: Request, isShown: boolean, inputs: unknown[]) {
  const question = JSON.stringify(request);
  const result = useJob(title, [question, ...inputs]);
  useEffect(() => {
    if (isShown && result.isStale) result.start(request);
  }, [isShown, question]);
  return result;
}

/** How the work's tables are read, if they can be. It is asked only while the panel is open. */
export function useReadings(isShown: boolean) {
  const { files, settings } = current();
  const reply = useAnswer(() => (isShown ? readings() : undefined), [isShown, files, settings]);
  return {
    read: reply && (jsonOf(reply) as Reading[] | undefined),
    messages: reply?.messages ?? [],
  };
}

export function Heading({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <>
      <h1>{title}</h1>
      <p class="lead">{children}</p>
    </>
  );
}

/** A form whose submission stays on the page. */
export function Form({
  onSubmit,
  children,
}: {
  onSubmit: () => void;
  children: ComponentChildren;
}) {
  const submit = (event: Event) => {
    event.preventDefault();
    onSubmit();
  };
  return (
    <form class="row" onSubmit={submit}>
      {children}
    </form>
  );
}

/** The attributes of a field for words that no browser should correct. */
export const VERBATIM = {
  dir: "auto",
  autocomplete: "off",
  autocapitalize: "off",
  spellcheck: false,
} as const;

interface DraftProps {
  /** The key under which the work keeps its text. */
  name: string;
  label: string;
  hint: string;
  dir?: "ltr" | "auto";
}

/** A field of one line, whose text is kept with the work. */
export function DraftField({ name, label, hint, dir = "auto" }: DraftProps) {
  const [value, onInput] = draft(name);
  return <input {...VERBATIM} {...{ dir, value, onInput }} aria-label={label} placeholder={hint} />;
}

interface ChoiceProps {
  isChosen: boolean;
  onChange: (isChosen: boolean) => void;
  children: ComponentChildren;
}

export function Choice({ isChosen, onChange, children }: ChoiceProps) {
  return (
    <label class="choice">
      <input type="checkbox" checked={isChosen} onChange={() => onChange(!isChosen)} />
      {children}
    </label>
  );
}

export function FileButton(props: { onChoose: (files: File[]) => Promise<void>; label: string }) {
  const choose = ({ currentTarget }: { currentTarget: HTMLInputElement }) => {
    const files = [...(currentTarget.files ?? [])];
    currentTarget.value = "";
    if (files.length > 0) void props.onChoose(files);
  };
  return (
    <label class="button primary">
      {props.label}
      <input type="file" multiple onChange={choose} />
    </label>
  );
}

/** A label, what the file's name ends with, and the request for a file of that name. */
export type Offer = [label: string, ending: string, request: (output: string) => Request];

export function Downloads({ title, offers }: { title: string; offers: Offer[] }) {
  const stem = withoutExtension(current().theoryName);
  return (
    <div class="downloads row" role="group" aria-label={title}>
      <span>{title}</span>
      {offers.map(([label, ending, request]) => (
        <button type="button" onClick={() => void download(stem + ending, request(stem + ending))}>
          {label}
        </button>
      ))}
    </div>
  );
}

/** A page that the toolchain wrote. It may run no script. */
export function Page({ title, html }: { title: string; html: string | undefined }) {
  return html === undefined ? null : <iframe class="card" title={title} sandbox="" srcdoc={html} />;
}
