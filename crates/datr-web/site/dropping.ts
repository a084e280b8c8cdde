/** Files that are dropped anywhere on the page are opened. On the Table tab they join the open work. */

import { addFiles } from "./state/files";
import { openFiles } from "./state/opening";
import { work } from "./state/work";

export function acceptDrops(): void {
  const on = (type: "dragover" | "dragleave" | "drop", act?: (files: File[]) => Promise<void>) => {
    const handle = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      // Otherwise the browser would leave for the file, or the editor would paste it in.
      event.preventDefault();
      event.stopPropagation();
      document.body.classList.toggle("dragging", type === "dragover");
      void act?.([...event.dataTransfer.files]);
    };
    addEventListener(type, handle, { capture: true });
  };
  on("dragover");
  on("dragleave");
  on("drop", (files) => (work.peek() && location.hash === "#table" ? addFiles : openFiles)(files));
}
