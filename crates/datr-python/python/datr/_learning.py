"""Learning to inflect words never seen."""

from collections.abc import Mapping, Sequence
from typing import TypedDict

from . import _native
from ._table import Source, as_table
from ._theory import Theory, parse


class Rules:
    """Whitehill's self-correcting rules, from `learn`. They print one a line."""

    def __init__(self, compiled: _native.Rules) -> None:
        self._compiled = compiled

    @property
    def rules(self) -> list[str]:
        """Each rule, such as `*ch -> *ches`, in the order tried."""
        return self._compiled.rules()

    @property
    def evidence(self) -> str:
        """The evidence tree, with blocked rules in parentheses."""
        return self._compiled.evidence()

    def apply(self, word: str) -> tuple[str, str] | None:
        """The form of `word` and the rule that gives it, or `None` if no rule matches."""
        return self._compiled.respond(word)

    def theory(self) -> Theory:
        """A theory in which `Word:<h o u s e>` gives the letters of the form of *house*."""
        return parse(self._compiled.theory())

    def __str__(self) -> str:
        return "\n".join(self.rules)


def learn(pairs: Source) -> Rules:
    """Rules that give each word of `pairs` its form."""
    return Rules(_native.Rules(as_table(pairs)))


class Guess(TypedDict):
    """The likeliest form of one cell, with its probability. Below 0.9 it is unsure."""

    lemma: str
    form: str
    tags: str
    confidence: float
    unsure: bool


class Inflector:
    """Guesses paradigms from the examples in a table, or from a theory's shown answers."""

    def __init__(self, examples: "Source | Theory") -> None:
        if isinstance(examples, Theory):
            self._compiled = _native.Inflector.of_theory(examples._compiled)
        else:
            self._compiled = _native.Inflector.of_table(as_table(examples))

    def inflect(
        self,
        *lemmas: str,
        cells: Sequence[str] = (),
        known: Mapping[str, str] | None = None,
        pos: str | None = None,
    ) -> list[Guess]:
        """A row for each cell of each lemma.

        `cells` chooses some, as in `["N;GEN;PL"]`. `known` gives forms or attributes of the word
        by their tags, as evidence. `pos` is the part of speech, else told from the spelling.
        """
        return self._compiled.inflect(lemmas, cells, list((known or {}).items()), pos)
