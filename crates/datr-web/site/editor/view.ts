/** The editor itself, and what other parts of the page ask of it. */

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { lintGutter, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { search, searchKeymap } from "@codemirror/search";
import { EditorState, type Text, Transaction } from "@codemirror/state";
import { EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";

import type { Diagnostic, Place } from "../engine/protocol";
import { isolates } from "./isolates";
import { language } from "./language";

export interface Listener {
  onEdit(text: string): void;
  /** The user has put the cursor on this line. */
  onMove(line: number): void;
}

export class TheoryEditor {
  private readonly view: EditorView;
  private bottom = 0;

  /** The list of problems grows from below, and must not cover the line that is being typed. */
  private readonly resizing = new ResizeObserver(() => {
    const { head } = this.view.state.selection.main;
    const wasInView = (this.view.coordsAtPos(head)?.bottom ?? Infinity) <= this.bottom;
    const { bottom } = this.view.scrollDOM.getBoundingClientRect();
    if (this.view.hasFocus && wasInView && bottom < this.bottom) {
      this.view.dispatch({ effects: EditorView.scrollIntoView(head) });
    }
    this.bottom = bottom;
  });

  constructor(
    parent: HTMLElement,
    private text: string,
    listener: Listener,
  ) {
    const listen = EditorView.updateListener.of(({ state, docChanged, transactions }) => {
      if (docChanged && !transactions.some((it) => it.annotation(Transaction.remote))) {
        this.text = state.doc.toString();
        listener.onEdit(this.text);
      }
      if (transactions.some((it) => it.isUserEvent("select"))) {
        listener.onMove(state.doc.lineAt(state.selection.main.head).number);
      }
    });
    const extensions = [
      [lineNumbers(), lintGutter(), highlightActiveLine(), bracketMatching(), history()],
      [language, isolates, listen, search({ top: true }), EditorView.lineWrapping],
      keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap, ...lintKeymap]),
      EditorView.contentAttributes.of({ "aria-label": "The theory" }),
    ];
    this.view = new EditorView({ parent, state: EditorState.create({ doc: text, extensions }) });
    this.resizing.observe(parent);
  }

  /** Changes only what differs, so that the place is kept. It can be undone. */
  setText(text: string): void {
    if (text === this.text) return;
    this.text = text;
    const [old, next] = [this.view.state.doc.toString(), text.replace(/\r\n?/g, "\n")];
    const most = Math.min(old.length, next.length);
    let [start, end] = [0, 0];
    while (start < most && old[start] === next[start]) start++;
    while (start + end < most && old.at(-1 - end) === next.at(-1 - end)) end++;
    this.view.dispatch({
      changes: { from: start, to: old.length - end, insert: next.slice(start, next.length - end) },
      annotations: [Transaction.remote.of(true), Transaction.addToHistory.of(old !== "")],
      userEvent: "replace",
    });
  }

  /** Underlines those of `diagnostics` that are in `file`, unless `text` has changed since. */
  mark(text: string, file: string, diagnostics: Diagnostic[]): void {
    if (text !== this.text) return;
    const marks = diagnostics.flatMap(({ level, message, hints, labels }) => {
      const place = labels.find((label) => label.file === file);
      const severity = level === "error" ? level : ("warning" as const);
      return place
        ? { ...this.range(place), severity, message: [message, ...hints].join("\n") }
        : [];
    });
    this.view.dispatch(setDiagnostics(this.view.state, marks));
  }

  /** Scrolls to `place`, unless the user is at work here. */
  show(place: Place): void {
    if (this.view.hasFocus) return;
    const { from } = this.range(place);
    const effects = EditorView.scrollIntoView(from, { y: "start", yMargin: 60 });
    this.view.dispatch({ selection: { anchor: from }, effects });
  }

  select(place: Place): void {
    const { from, to } = this.range(place);
    const effects = EditorView.scrollIntoView(from, { y: "center" });
    this.view.dispatch({ selection: { anchor: from, head: to }, effects });
    this.view.focus();
  }

  destroy(): void {
    this.resizing.disconnect();
    this.view.destroy();
  }

  private range({ line, column, end_line, end_column }: Place): { from: number; to: number } {
    const { doc } = this.view.state;
    return { from: offset(doc, line, column), to: offset(doc, end_line, end_column) };
  }
}

function offset(doc: Text, line: number, column: number): number {
  if (line > doc.lines) return doc.length;
  const { from, text } = doc.line(line);
  return (
    from +
    Array.from(text)
      .slice(0, column - 1)
      .join("").length
  );
}
