/** What several panels have. */

import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";

import type { Reply, Request } from "../engine/protocol";
import { download, run } from "../state/jobs";
import { current, withoutExtension } from "../state/work";

export interface PanelProps {
  isShown: boolean;
}

/** The reply to the last request that the panel started. */
export function useJob(title: string): [Reply | undefined, (request: Request) => void] {
  const [reply, setReply] = useState<Reply>();
  return [reply, (request) => void run(title, request).then(setReply)];
}

/**
 * A reply that is fetched when the panel is opened, if `inputs` have changed. If they change while it
 * is open, the user gets a button, since each run may be long.
 */
export function useReport(title: string, request: Request, isShown: boolean, inputs: unknown[]) {
  const [reply, start] = useJob(title);
  const [asked, setAsked] = useState<unknown[]>();
  const question = JSON.stringify(request);
  const isStale = [question, ...inputs].some((input, at) => input !== asked?.[at]);
  const update = () => {
    setAsked([question, ...inputs]);
    start(request);
  };
  useEffect(() => {
    if (isShown && isStale) update();
  }, [isShown, question]);
  const again = reply && (isStale || !reply.value) && (
    <button type="button" class="primary" onClick={update}>
      Run again
    </button>
  );
  return [reply, again] as const;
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
