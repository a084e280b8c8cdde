/** Keeps each right-to-left atom apart, so that the signs of DATR stay where they were typed. */

import { Decoration, Direction, EditorView, MatchDecorator, ViewPlugin } from "@codemirror/view";
import type { ViewUpdate } from "@codemirror/view";

import { RIGHT_TO_LEFT } from "../../viewer/words";

const letter = RIGHT_TO_LEFT.source;
const atoms = new MatchDecorator({
  regexp: new RegExp(`${letter}(?:${letter}|[\\u200c\\u200d_0-9-])*`, "gu"),
  decoration: Decoration.mark({
    tagName: "bdi",
    attributes: { dir: "rtl" },
    bidiIsolate: Direction.RTL,
  }),
});

export const isolates = ViewPlugin.define(
  (view) => ({
    marks: atoms.createDeco(view),
    update(update: ViewUpdate) {
      this.marks = atoms.updateDeco(update, this.marks);
    },
  }),
  {
    provide(plugin) {
      const marks = (view: EditorView) => view.plugin(plugin)?.marks ?? Decoration.none;
      return [EditorView.outerDecorations.of(marks), EditorView.bidiIsolatedRanges.of(marks)];
    },
  },
);
