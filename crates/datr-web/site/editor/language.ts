/** Colours for DATR text. What the text means is for the module to say. */

import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { tags } from "@lezer/highlight";

const datr = StreamLanguage.define<{ pathDepth: number }>({
  startState: () => ({ pathDepth: 0 }),
  token(stream, state) {
    if (stream.eatSpace()) return null;
    if (stream.match(/^%.*/)) return "comment";
    if (stream.match(/^#\s*[a-z]+/)) return "keyword";
    if (stream.match(/^[<>:="().,]/)) {
      const sign = stream.current();
      state.pathDepth =
        sign === "=" ? 0 : state.pathDepth + Number(sign === "<") - Number(sign === ">");
      return "punctuation";
    }
    if (!stream.match(/^('(\\.|[^'\\])*'?|(\\.|[^\s<>:="().,%'])+)/)) stream.next();
    if (stream.current().startsWith("$")) return "variableName";
    if (/^\p{Lu}/u.test(stream.current())) return "className";
    return state.pathDepth > 0 ? "propertyName" : "string";
  },
  languageData: { commentTokens: { line: "%" } },
});

const colours = HighlightStyle.define([
  { tag: tags.comment, color: "var(--faint)", fontStyle: "italic" },
  { tag: tags.punctuation, color: "var(--faint)" },
  { tag: [tags.keyword, tags.variableName], color: "var(--own)" },
  { tag: tags.className, color: "var(--link)" },
  { tag: tags.string, color: "var(--right)", fontWeight: "600" },
]);

export const language = [datr, syntaxHighlighting(colours)];
