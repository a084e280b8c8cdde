/** Files that are dropped anywhere on the page are opened. */

import { openFiles } from "./state/opening";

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
  on("drop", openFiles);
}
