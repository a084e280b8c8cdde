/** Asking before something is lost. */

import { signal } from "@preact/signals";

const asked = signal<{ question: string; action: string; resolve: (yes: boolean) => void }>();

export function confirm(question: string, action: string): Promise<boolean> {
  asked.peek()?.resolve(false);
  return new Promise((resolve) => (asked.value = { question, action, resolve }));
}

export function Confirmation() {
  if (!asked.value) return null;
  const { question, action, resolve } = asked.value;
  const answer = ({ currentTarget }: { currentTarget: HTMLDialogElement }) => {
    asked.value = undefined;
    resolve(currentTarget.returnValue === "yes");
  };
  return (
    <dialog class="card" aria-labelledby="question" ref={(it) => it?.showModal()} onClose={answer}>
      <form method="dialog">
        <p id="question">{question}</p>
        <div class="row">
          <button value="no">Cancel</button>
          <button value="yes" class="danger">
            {action}
          </button>
        </div>
      </form>
    </dialog>
  );
}
