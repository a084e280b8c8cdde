"""The rows that guessing, glossing, describing and auditing give."""

from typing import Literal, TypeAlias, TypedDict

Status: TypeAlias = Literal["known", "guessed", "unknown", "number", "punctuation"]

LemmaGuess = TypedDict(
    "LemmaGuess",
    {
        "form": str,
        "lemma": str,
        "path": list[str],
        "class": str | None,
        "model": str,
        "confidence": float,
    },
)
"""A lemma, cell and class that a form may have, with a lexeme that makes its form alike."""

Analysis = TypedDict(
    "Analysis",
    {
        "lemma": str,
        "path": list[str],
        "class": str | None,
        "morphs": list[str],
        "glosses": list[str],
        "confidence": float | None,
    },
)
"""One analysis of a word. Only a guess has a confidence."""


class Token(TypedDict):
    """A word or a mark of a text, with its analyses, the likeliest first."""

    sentence: int
    form: str
    status: Status
    analyses: list[Analysis]


class Entropy(TypedDict):
    """How many bits of doubt about one cell remain when another is known."""

    pos: str
    predictor: str
    predicted: str
    entropy: float
    lexemes: int


class Suspect(TypedDict):
    """A form that may be a mistake. `others` are the forms that share its fault."""

    lemma: str
    form: str
    tags: str
    expected: str
    confidence: float
    file: str
    line: int
    kind: str
    reason: str
    others: "list[Suspect]"
