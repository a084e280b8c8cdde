/** The script of the page that `datr graph` writes, which has its data and picture within it. */

import { render } from "preact";
import { useLayoutEffect } from "preact/hooks";

import { OVERVIEW, titleOf, viewAt } from "./address";
import type { Data } from "./data";
import { useHash } from "./history";
import { Model } from "./model";
import { ThemeButton } from "./ThemeButton";
import { Viewer } from "./Viewer";

function Report({ model, name }: { model: Model; name: string }) {
  const view = viewAt(model, useHash());
  useLayoutEffect(() => {
    document.title = `${titleOf(view)} · ${name}`;
  });
  const home = (
    <a class="brand" href={OVERVIEW}>
      {name}
    </a>
  );
  return <Viewer model={model} view={view} before={home} after={<ThemeButton />} />;
}

const [data, picture] = ["data", "picture"].map((id) => document.getElementById(id));
if (data && picture) {
  const model = new Model(JSON.parse(data.textContent) as Data, picture.innerHTML);
  const main = document.createElement("main");
  picture.replaceWith(main);
  render(<Report model={model} name={document.title} />, main);
}
