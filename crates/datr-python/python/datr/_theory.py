"""Theories: reading, inducing and asking them."""

import csv
import io
import json
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Literal, TypeAlias, TypedDict

from . import _native
from ._errors import Diagnostic
from ._results import Entropy, LemmaGuess, Suspect, Token
from ._table import Path, Source, as_table

Query: TypeAlias = str | tuple[str, str | Sequence[str]]
"""`"Love:<mor past>"`, `"Love mor past"`, `("Love", "mor past")` or `("Love", ["mor", "past"])`.

One string without brackets may also be a lemma and a cell's tags in any order: `"rosa gen.pl"`.
"""

Markup: TypeAlias = Literal["markdown", "html", "latex"]


class Row(TypedDict):
    """One form of a dump."""

    node: str
    lemma: str
    path: str
    form: str


class Theory:
    """A compiled theory, from `load`, `parse`, `induce` or `extend`. Threads may share it."""

    def __init__(self, compiled: _native.Theory) -> None:
        self._compiled = compiled

    @property
    def text(self) -> str:
        """The DATR text, without that of any files it loads."""
        return self._compiled.text()

    @property
    def nodes(self) -> list[str]:
        """The names of the nodes, hidden or not, in the order written."""
        return self._compiled.nodes()

    def query(self, query: Query, path: str | Sequence[str] | None = None) -> tuple[str, ...]:
        """The atoms of a query's value. Raises `NoValueError` if it has none."""
        return self._compiled.query(query if path is None else (query, path))

    def query_many(self, queries: Iterable[Query]) -> list[tuple[str, ...] | None]:
        """The value of each query, or `None` where the theory gives none.

        A fault of the theory, such as a loop or a contradiction, raises `NoValueError`.
        """
        if isinstance(queries, str):
            raise TypeError("query_many takes a list of queries; for one, use query")
        return self._compiled.query_many(queries)

    def explain(self, query: Query, path: str | Sequence[str] | None = None) -> str:
        """The derivation of a query as a tree, whether or not it has a value."""
        return self._compiled.explain(query if path is None else (query, path))

    def dump(self, *nodes: str) -> list[Row]:
        """A row for each form of each shown path, at `nodes` or else at every node not hidden.

        A node is given by its name or by its lemma.
        """
        return [
            {"node": node, "lemma": lemma, "path": path, "form": form}
            for node, lemma, rows in self._compiled.dump(nodes)
            for path, form in rows
        ]

    def lookup(self, form: str) -> list[tuple[str, str]]:
        """Each shown node and path that gives `form`. The first call builds an index."""
        return self._compiled.lookup(form)

    def guess(self, *forms: str, top: int = 5) -> list[LemmaGuess]:
        """The `top` likeliest lemmas and cells of each form, whether or not the theory has it."""
        return self._analyser.guess(forms, top)

    def gloss(self, text: Path, *, guess: bool = True, encoding: str = "utf-8") -> list[Token]:
        """Each token of a text, plain or CoNLL-U. A string is the text; a `Path` names its file.

        The tokens of one word share one list of analyses.
        """
        words, tokens = self._analyser.gloss(text, guess, encoding)
        return [
            {"sentence": number, "form": form, "status": words[word][0], "analyses": words[word][1]}
            for number, form, word in tokens
        ]

    def interlinear(
        self,
        text: Path,
        format: Literal["text", "latex", "expex", "html", "conllu"] = "text",
        *,
        guess: bool = True,
        encoding: str = "utf-8",
    ) -> str:
        """What `datr gloss` writes for a text, which is given as for `gloss`."""
        return self._analyser.interlinear(text, format, guess, encoding)

    def describe(self, format: Markup = "markdown", *, all: bool = False) -> str:
        """A sketch grammar. With `all`, no list is cut short."""
        return _native.sketch(self._compiled, format, all)

    def tables(self, *nodes: str, format: Markup = "markdown") -> str:
        """Paradigm tables for print, of `nodes` or else of every node not hidden."""
        return _native.tables(self._compiled, nodes, format)

    def principal_parts(self) -> dict[str, list[list[str]]]:
        """For each part of speech, the smallest sets of cells that predict all the others."""
        return dict(_native.principal_parts(self._compiled))

    def entropies(self, *, all: bool = False) -> list[Entropy]:
        """A row for each ordered pair of cells. Without `all`, many lexemes are sampled."""
        _, *rows = csv.reader(io.StringIO(_native.entropies(self._compiled, all)))
        return [
            Entropy(pos=pos, predictor=known, predicted=cell, entropy=float(bits), lexemes=int(n))
            for pos, known, cell, bits, n in rows
        ]

    def check(self, facts: "Source | None" = None) -> list[Diagnostic]:
        """The theory's faults, and each of `facts` that it does not give."""
        found = self._compiled.check(None if facts is None else as_table(facts))
        return [Diagnostic(**fields) for fields in found]

    def extend(self, data: Source, *, predict: bool = False) -> "Theory":
        """A new theory with this one's text, and with the lexemes and facts of `data` added.

        `predict` gives a table's unknown cells their likeliest form, rather than no value.
        """
        return Theory(self._compiled.extend(as_table(data), predict))

    def svg(self) -> str:
        """A picture of the hierarchy, which a notebook shows by itself."""
        return self._compiled.svg()

    @cached_property
    def _analyser(self) -> _native.Analyser:
        return _native.Analyser(self._compiled)

    def _repr_svg_(self) -> str:
        return self.svg()

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"<datr.Theory, nodes: {len(self.nodes)}>"


def load(path: Path, *, encoding: str = "utf-8") -> Theory:
    """Reads a theory and the files that it loads. Raises `DatrError` if it does not parse."""
    return Theory(_native.Theory.load(path, encoding))


def parse(text: str) -> Theory:
    """Like `load`, for text. Any `#load` is relative to the working directory."""
    return Theory(_native.Theory.parse(text))


def induce(
    source: Source,
    *,
    predict: bool = False,
    criteria: str = "smallest",
    select: str | None = None,
    beam: int | None = None,
) -> Theory:
    """A small, exact theory of a table or of facts. The options are those of `datr induce`."""
    return Theory(_native.induce(as_table(source), predict, criteria, select, beam))


def extend(theory: Theory | Path, data: Source, *, predict: bool = False) -> Theory:
    """`Theory.extend`, for a theory or its file. The file is left as it is."""
    old = theory if isinstance(theory, Theory) else load(theory)
    return Theory(old._compiled.extend(as_table(data), predict))


def audit(source: "Source | Theory", *, all: bool = False) -> list[Suspect]:
    """The probable mistakes, the most doubtful first. `all` adds less likely ones."""
    if isinstance(source, Theory):
        found = _native.audit_theory(source._compiled, all)
    else:
        found = _native.audit_table(as_table(source), all)
    return [json.loads(suspect) for suspect in found]
