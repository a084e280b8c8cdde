// The views of a class, a lexeme and a search. The theory's text only ever enters text nodes.

const PAGE_LENGTH = 120;

function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  for (const child of children.flat(2)) if (child) made.append(child);
  return made;
}

const count = (number, one, many = `${one}s`) =>
  `${number.toLocaleString("en")} ${number === 1 ? one : many}`;
const address = (kind, name) => `#${kind}/${encodeURIComponent(name)}`;
const code = (text) => element("code", {}, text);
const heading = (text) => element("h1", { tabindex: -1 }, text);
const lead = (...children) => element("p", { class: "lead" }, children.flat(2));
const section = (title, ...children) => [element("h2", {}, title), ...children.flat()];
const classLink = ({ name }) => element("a", { href: address("class", name) }, name);
const lexemeLink = ({ name, lemma }) =>
  element("a", { href: address("lexeme", name), class: "form" }, lemma);
const nodeLink = (name) => (classByName.has(name) ? classLink({ name }) : name);

/** A list that grows a page at a time, so that 90,000 members cost no more than a hundred. */
function pagedList(className, items, contentOf) {
  const list = element("ul", { class: className });
  const more = element("button", { type: "button", class: "more" });
  const grow = () => {
    const shown = list.childElementCount;
    const page = items.slice(shown, shown + Math.max(PAGE_LENGTH, Math.min(shown, 2000)));
    list.append(...page.map((item) => element("li", {}, contentOf(item))));
    more.textContent = `Show more (${(items.length - list.childElementCount).toLocaleString("en")} left)`;
    more.hidden = list.childElementCount === items.length;
    return list.children[shown];
  };
  more.addEventListener("click", () => grow().querySelector("a").focus());
  grow();
  return [list, more];
}

function relatives(title, pairs) {
  const content = ([relative, paths]) => [
    classLink(relative),
    paths.length > 0 && element("small", {}, " for ", code(paths.join(" "))),
  ];
  return pairs.length ? section(title, pagedList("links", pairs, content)) : [];
}

function sentences(name, numbers) {
  const linked = (text) => text.split(/([\s":<>]+)/).map(nodeLink);
  const lines = numbers.map((number) => {
    const [left, right] = data.sentences[number];
    return [`\n    ${left} == `, ...linked(right)];
  });
  return section("Sentences", element("pre", {}, `${name}:`, lines, "."));
}

function paradigm(headings, rows) {
  const row = ({ cell, form, status, origin, rule }) =>
    element(
      "tr",
      { class: status },
      element("th", { scope: "row" }, code(data.cells[cell])),
      element("td", { class: "form" }, form),
      element("td", { class: "origin" }, origin),
      rule && element("td", { class: "rule" }, code(rule)),
    );
  const head = element("tr", {}, headings.map((text) => element("th", { scope: "col" }, text)));
  const table = element("table", {}, element("thead", {}, head), element("tbody", {}, rows.map(row)));
  return element("div", { class: "sheet" }, table);
}

function exampleOf(shown) {
  if (!shown.example?.cells.length) return [];
  const rows = shown.example.cells.map(([cell, form, status, node, sentence]) => {
    const source = nodeLink(node);
    const origin = {
      stated: ["stated here"],
      overridden: node === shown.name ? ["overridden here"] : ["overridden here, from ", source],
      affected: ["inherited from ", source, ", using this class"],
      inherited: ["inherited from ", source],
      elsewhere: ["given by ", source],
    }[status];
    return { cell, form, status, origin, rule: data.sentences[sentence].join(" == ") };
  });
  return section(
    "Example paradigm",
    lead(lexemeLink(lexemes[shown.example.lexeme])),
    paradigm(["Cell", "Form", "Origin", "Sentence"], rows),
  );
}

function classView(shown) {
  const { name, members, heirs, total } = shown;
  const borrowers = shown.borrowers.map((number) => lexemes[number]);
  const sizes = [
    members.length > 0 && `${count(members.length, "lexeme")} of its own`,
    total > members.length && `${count(total - members.length, "lexeme")} in its subclasses`,
  ];
  return [
    heading(name),
    lead(`A class with ${sizes.filter(Boolean).join(" and ") || "no lexemes of its own"}`),
    relatives("Inherits from", shown.parents.map(([parent, paths]) => [classes[parent], paths])),
    sentences(name, shown.sentences),
    exampleOf(shown),
    relatives("Inherited by", heirs.map(({ heir, paths }) => [heir, paths])),
    members.length > 0 && section("Members", pagedList("members", members, lexemeLink)),
    borrowers.length > 0 && section("Used for some paths by", pagedList("members", borrowers, lexemeLink)),
  ];
}

function lexemeView(lexeme) {
  const rows = formsOf(lexeme).map(([cell, form, isException]) => {
    if (lexeme.home && !isException) {
      return { cell, form, status: "inherited", origin: "inherited" };
    }
    const status = lexeme.home ? "overridden" : "stated";
    return { cell, form, status, origin: `${status} here` };
  });
  return [
    heading(lexeme.lemma),
    lead(lexeme.home ? ["A lexeme of ", classLink(lexeme.home)] : "A lexeme with no class"),
    sentences(lexeme.name, lexeme.sentences),
    rows.length > 0 && section("Paradigm", paradigm(["Cell", "Form", "Origin"], rows)),
  ];
}

function searchView(text) {
  const found = search(text);
  const result = ({ lexeme, forms }) => [
    lexemeLink(lexeme),
    forms.length > 0 && element("span", { class: "form" }, [...new Set(forms.map(([, form]) => form))].join(", ")),
    forms.length > 0 && code(forms.map(([cell]) => data.cells[cell]).join(" ")),
    lexeme.home && element("small", {}, classLink(lexeme.home)),
  ];
  return [
    heading(`“${text}”`),
    lead(found.lexemes.length ? count(found.lexemes.length, "lexeme") : "No lemma or form matches."),
    pagedList("results", found.lexemes, result),
    relatives("Classes", found.classes.map((each) => [each, []])),
  ];
}
