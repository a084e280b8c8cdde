/** A field of text whose edits count once the user leaves it or presses Enter. */

import type { InputHTMLAttributes } from "preact";
import { useRef } from "preact/hooks";

import { VERBATIM } from "./parts";

interface Edit {
  currentTarget: HTMLInputElement;
}

type Props = InputHTMLAttributes & {
  onEdit?: (event: Edit) => void;
  onSettle: (event: Edit) => void;
};

export function SettlingInput({ onEdit, onSettle, ...attributes }: Props) {
  const isEdited = useRef(false);
  const edit = (event: Edit) => {
    isEdited.current = true;
    onEdit?.(event);
  };
  const settle = (event: Edit) => {
    if (!isEdited.current) return;
    isEdited.current = false;
    onSettle(event);
  };
  // Firefox may send no change for text that was not typed key by key.
  return <input {...VERBATIM} {...attributes} onInput={edit} onChange={settle} onBlur={settle} />;
}
