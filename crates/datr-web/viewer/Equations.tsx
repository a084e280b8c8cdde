/** A node's equations, with links to the nodes that they name. */

import { addressOf } from "./address";
import { useViewer } from "./context";
import type { Node } from "./model";
import { direction } from "./words";

export function Equation({ node, position }: { node: Node; position: number }) {
  const { model, host } = useViewer();
  const [left, right] = model.equation(node, position);
  // Each word is isolated, so that right-to-left atoms keep the order in which they are joined.
  const words = (text: string) =>
    text.split(/('[^']*'|[\s":<>]+)/).map((word) => {
      const named = model.classByName.get(word);
      if (named) return <a href={addressOf(named)}>{word}</a>;
      return direction(word) === "rtl" ? <bdi>{word}</bdi> : word;
    });
  const edit = () => host?.edit?.(node.name, position);
  return (
    <span class="equation" dir="ltr">
      <code>
        {words(left)} == {words(right)}
      </code>
      {host?.edit && (
        <button type="button" class="quiet" aria-label={`Edit ${node.name}:${left}`} onClick={edit}>
          Edit
        </button>
      )}
    </span>
  );
}

export function Equations({ node }: { node: Node }) {
  return (
    <section>
      <h2>Equations</h2>
      <div class="equations card">
        {node.equations.map((_, position) => (
          <Equation node={node} position={position} />
        ))}
      </div>
    </section>
  );
}
