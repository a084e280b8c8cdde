/** The views of a lexeme and of a class. */

import { OVERVIEW } from "./address";
import { useViewer } from "./context";
import { Equations } from "./Equations";
import { usePlace } from "./history";
import { Badges, NodeLink, PagedList } from "./links";
import { ancestors, type Class, type Lexeme, type Node, type Relative } from "./model";
import { Paradigm } from "./Paradigm";
import { count, direction } from "./words";

/** A trail names no more classes than this, the nearest ones. */
const LONGEST_TRAIL = 8;

export function LexemeView({ lexeme, cell }: { lexeme: Lexeme; cell: string | undefined }) {
  return (
    <>
      <Trail node={lexeme} />
      <h1 tabIndex={-1}>
        <bdi>{lexeme.lemma}</bdi>
      </h1>
      <p class="lead">
        {lexeme.home ? (
          <>A lexeme of {<NodeLink node={lexeme.home} />}</>
        ) : (
          "A lexeme with no class"
        )}
        . {lexeme.isIrregular && "Its exceptions are highlighted. "}
        Choose a form to see how it is derived.
      </p>
      <Paradigm lexeme={lexeme} subject={lexeme} chosen={cell} />
      <Equations node={lexeme} />
    </>
  );
}

export function ClassView({ shown, cell }: { shown: Class; cell: string | undefined }) {
  const { name, members, total, example } = shown;
  const sizes = [
    members.length > 0 && `${count(members.length, "lexeme")} of its own`,
    total > members.length && `${count(total - members.length, "lexeme")} in its subclasses`,
  ];
  const alone = (classes: Class[]) => classes.map((each): Relative => [each, []]);
  return (
    <>
      <Trail node={shown} />
      <h1 tabIndex={-1}>
        <bdi>{name}</bdi>
      </h1>
      <p class="lead">
        {shown.isHelper
          ? "A helper: other nodes ask it for parts of their values."
          : `A class with ${sizes.filter(Boolean).join(" and ") || "no lexemes of its own"}.`}{" "}
        {example && (
          <>The cells of {<NodeLink node={example} />} in which it has a say are highlighted.</>
        )}
      </p>
      {example && <Paradigm lexeme={example} subject={shown} chosen={cell} />}
      <Members title="Members" name="members" lexemes={members} />
      <Equations node={shown} />
      <Relatives title="Inherits from" relatives={shown.parents} />
      <Relatives title="Inherited by" relatives={shown.heirs} />
      <Relatives title="Uses" relatives={alone(shown.helpers)} />
      <Relatives title="Used by" relatives={alone(shown.users)} />
      <Members title="Used for some paths by" name="members borrowers" lexemes={shown.borrowers} />
    </>
  );
}

function Trail({ node }: { node: Node }) {
  return (
    <nav class="trail" aria-label="Ancestors">
      <a href={OVERVIEW}>All classes</a>
      {ancestors(node)
        .slice(0, LONGEST_TRAIL)
        .reverse()
        .map((each) => (
          <NodeLink node={each} />
        ))}
    </nav>
  );
}

export function Relatives({ title, relatives }: { title: string; relatives: Relative[] }) {
  if (relatives.length === 0) return null;
  return (
    <section aria-label={title}>
      <h2>{title}</h2>
      <PagedList name={`relatives ${title.replaceAll(" ", "-")}`} items={relatives}>
        {([relative, paths]) => (
          <>
            <NodeLink node={relative} />
            {paths.length > 0 && <small> for {<code>{paths.join(" ")}</code>}</small>}
          </>
        )}
      </PagedList>
    </section>
  );
}

export function Members(props: { title: string; name: string; lexemes: Lexeme[] }) {
  const { title, name, lexemes } = props;
  const { host } = useViewer();
  const [onlyOdd, setOnlyOdd] = usePlace(`odd ${name}`, false);
  if (!lexemes[0]) return null;
  const odd = lexemes.filter((each) => each.isIrregular || host?.disagreeing.has(each.name));
  const toggle = () => {
    setOnlyOdd(!onlyOdd);
  };
  return (
    <section aria-label={title}>
      <h2>{title}</h2>
      {odd.length > 0 && odd.length < lexemes.length && (
        <label class="choice">
          <input type="checkbox" checked={onlyOdd} onChange={toggle} />
          Only the {odd.length.toLocaleString("en")} marked
        </label>
      )}
      <PagedList
        name={name}
        items={onlyOdd && odd.length > 0 ? odd : lexemes}
        dir={direction(lexemes[0].lemma)}
      >
        {(lexeme) => (
          <>
            <NodeLink node={lexeme} /> <Badges node={lexeme} />
          </>
        )}
      </PagedList>
    </section>
  );
}
