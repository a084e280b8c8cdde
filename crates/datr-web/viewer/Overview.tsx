/** The tree of all the classes. */

import { useViewer } from "./context";
import { usePlace } from "./history";
import { NodeLink } from "./links";
import type { Class } from "./model";
import { Members, Relatives } from "./NodeView";
import { count } from "./words";

/** So many classes are all unfolded at first, down to this depth. Of more, only the large ones. */
const FEW_CLASSES = 60;
const OPEN_LEVELS = 6;

export function Overview() {
  const { classes, lexemes, data } = useViewer().model;
  const helpers = classes.filter((each) => each.isHelper);
  const roots = classes.filter((each) => !each.isHelper && !each.parent);
  return (
    <>
      <h1 tabIndex={-1}>Classes</h1>
      <p class="lead">
        {count(lexemes.length, "lexeme")} in{" "}
        {count(classes.length - helpers.length, "class", "classes")}.
        {data.leftOut > 0 && " The picture has only the largest; this list has them all."}
      </p>
      <div class="tree">
        <Level classes={roots} depth={0} />
      </div>
      <Relatives title="Helpers" relatives={helpers.map((each) => [each, []])} />
      <Members
        title="Lexemes with no class"
        name="members"
        lexemes={lexemes.filter(({ home }) => !home)}
      />
    </>
  );
}

function Level({ classes, depth }: { classes: Class[]; depth: number }) {
  return (
    <ul>
      {classes
        .toSorted((a, b) => b.total - a.total)
        .map((each) => (
          <Branch key={each.name} shown={each} depth={depth} />
        ))}
    </ul>
  );
}

function Branch({ shown, depth }: { shown: Class; depth: number }) {
  const { classes, lexemes } = useViewer().model;
  const subclasses = shown.heirs.map(([heir]) => heir).filter((heir) => heir.parent === shown);
  const isWorthOpening = classes.length <= FEW_CLASSES || shown.total >= lexemes.length / 10;
  const [isOpen, setOpen] = usePlace(`open ${shown.name}`, isWorthOpening && depth < OPEN_LEVELS);
  const toggle = () => {
    setOpen(!isOpen);
  };
  return (
    <li>
      <div>
        {subclasses.length > 0 ? (
          <button
            type="button"
            class="fold"
            aria-expanded={isOpen}
            aria-label={`Subclasses of ${shown.name}`}
            onClick={toggle}
          />
        ) : (
          <span class="fold" />
        )}
        <NodeLink node={shown} />
        <span class="example">
          {shown.members.length > 0 && shown.example && <NodeLink node={shown.example} />}
        </span>
        {shown.total > 0 && <small>{shown.total.toLocaleString("en")}</small>}
      </div>
      {isOpen && subclasses.length > 0 && <Level classes={subclasses} depth={depth + 1} />}
    </li>
  );
}
