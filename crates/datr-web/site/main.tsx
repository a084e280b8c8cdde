/** Starts the workbench. */

import { render } from "preact";

import { App } from "./App";
import { acceptDrops } from "./dropping";
import { compiledModule } from "./engine/module";
import { startLive } from "./state/live";
import { restore } from "./state/opening";
import "./site.css";

await restore();
startLive();
acceptDrops();
// The first view does without the module, which is large. It comes once the user makes a start.
for (const sign of ["pointermove", "pointerdown", "keydown", "dragenter"]) {
  addEventListener(sign, () => void compiledModule().catch(() => undefined), { once: true });
}
render(<App />, document.body);
