// The theory, as data.rs packs it, and the search over it.

const data = JSON.parse(document.getElementById("data").textContent);

const classes = data.classes.map((fields, index) => ({ ...fields, index, members: [], heirs: [] }));

const lexemes = data.lexemes.map(([name, lemma, home, stem, endings, sentences]) => ({
  name,
  lemma: lemma ?? name,
  home: classes[home],
  stem,
  endings,
  sentences,
}));

for (const lexeme of lexemes) lexeme.home?.members.push(lexeme);
for (const heir of classes) {
  for (const [parent, paths] of heir.parents) classes[parent].heirs.push({ heir, paths });
}

const classByName = new Map(classes.map((each) => [each.name, each]));
const lexemeByName = new Map(lexemes.map((each) => [each.name, each]));

/** A lexeme's forms as [cell, form, isException], one for each variant. */
function formsOf(lexeme) {
  return data.endings[lexeme.endings].map(([cell, ending, own]) => [cell, lexeme.stem + ending, own]);
}

/** Text without case or accents, so that "rex" finds "rēx". */
function fold(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().replaceAll("ς", "σ");
}

/** Built at the first search, so that the page opens at once. */
let searchIndex;

/** Exact matches first, then those up to case and accents, then lemmas that hold the text. */
function search(text) {
  searchIndex ??= {
    lemmas: lexemes.map((lexeme) => fold(lexeme.lemma)),
    stems: lexemes.map((lexeme) => fold(lexeme.stem)),
  };
  const [typed, wanted] = [text.normalize("NFC"), fold(text)];
  const [exact, close, starting, holding] = [[], [], [], []];
  lexemes.forEach((lexeme, i) => {
    const lemma = searchIndex.lemmas[i];
    const forms = wanted.startsWith(searchIndex.stems[i])
      ? formsOf(lexeme).filter(([, form]) => fold(form) === wanted)
      : [];
    const isExact = [lexeme.lemma, lexeme.name, ...forms.map(([, form]) => form)].includes(typed);
    if (isExact) exact.push({ lexeme, forms });
    else if (forms.length || lemma === wanted) close.push({ lexeme, forms });
    else if (lemma.startsWith(wanted)) starting.push({ lexeme, forms });
    else if (lemma.includes(wanted)) holding.push({ lexeme, forms });
  });
  return {
    classes: classes.filter((each) => fold(each.name).includes(wanted)),
    lexemes: exact.concat(close, starting, holding),
  };
}
