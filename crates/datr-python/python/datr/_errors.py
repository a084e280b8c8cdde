"""What goes wrong, and how it is reported."""

import warnings
from collections.abc import Iterable, Mapping
from typing import Any, Literal, NamedTuple


class Diagnostic(NamedTuple):
    """A fault in a theory, or a fact that it does not give. It prints as `datr check` shows it."""

    severity: Literal["error", "warning"]
    code: str
    message: str
    file: str | None
    line: int | None
    column: int | None
    text: str

    def __str__(self) -> str:
        return self.text


class DatrError(Exception):
    """Input that cannot be used. If it is DATR text, `diagnostics` says where it is wrong."""

    def __init__(self, message: str, diagnostics: Iterable[Mapping[str, Any]] = ()) -> None:
        super().__init__(message)
        self.diagnostics = [Diagnostic(**fields) for fields in diagnostics]


class NoValueError(DatrError, LookupError):
    """A query has no value."""


class DatrWarning(UserWarning):
    """Something in the input is worth a second look."""


def warn(message: str) -> None:
    """Called by the compiled module, two frames below the user's code."""
    warnings.warn(message, DatrWarning, stacklevel=3)
