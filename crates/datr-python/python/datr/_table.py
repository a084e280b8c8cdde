"""Tables, in files or in memory."""

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeAlias

Path: TypeAlias = str | os.PathLike[str]

Kind: TypeAlias = str
"""A layout, as the command's `--table` names it: `"wide"`, `"unimorph"` and so on."""

Source: TypeAlias = "Table | Path | Iterable[Any]"
"""A path, several paths, rows as sequences or as dictionaries, a pandas frame, or a `Table`."""


class Table:
    """A source together with options for reading it, which are those of the `datr` command."""

    def __init__(
        self,
        source: Path | Iterable[Any],
        *,
        kind: Kind | None = None,
        column: str | None = None,
        variants: str | None = None,
        sheet: str | None = None,
        lemmas: str | None = None,
        forms: Sequence[str] = (),
        attributes: Sequence[str] = (),
        tags: Sequence[str] = (),
        morphs: str | Sequence[str] = (),
        language: str | None = None,
        encoding: str = "utf-8",
    ) -> None:
        items = _items(source)
        are_paths = all(isinstance(item, str | os.PathLike) for item in items)
        self.paths = items if are_paths else []
        self.rows = [] if are_paths else _rows(items)
        self.kind = kind
        self.column = column
        self.variants = variants
        self.sheet = sheet
        self.lemmas = lemmas
        self.forms = forms
        self.attributes = attributes
        self.tags = tags
        self.morphs = [morphs] if isinstance(morphs, str) else morphs
        self.language = language
        self.encoding = encoding


def as_table(source: Source) -> Table:
    return source if isinstance(source, Table) else Table(source)


def _items(source: Any) -> list[Any]:
    if isinstance(source, str | os.PathLike):
        return [source]
    if isinstance(source, Mapping):
        raise TypeError("a table is a list of rows, not a dictionary; for pairs, give its .items()")
    if not hasattr(source, "itertuples"):
        return list(source)
    frame = source.reset_index() if any(source.index.names) else source
    rows = frame.astype(object).where(frame.notna(), None).itertuples(index=False, name=None)
    # A frame that was read without a header has numbers for the names of its columns.
    has_header = list(frame.columns) != list(range(len(frame.columns)))
    return [list(frame.columns), *rows] if has_header else list(rows)


def _rows(items: list[Any]) -> list[list[str]]:
    if all(isinstance(item, Mapping) for item in items):
        header = list(dict.fromkeys(key for item in items for key in item))
        items = [header, *([item.get(key) for key in header] for item in items)]
    if any(isinstance(item, str | bytes | Mapping) for item in items):
        raise TypeError("rows must be all sequences of fields, or all dictionaries")
    return [[value if type(value) is str else _field(value) for value in row] for row in items]


def _field(value: object) -> str:
    is_nan = isinstance(value, float) and value != value
    if value is None or is_nan:
        return ""
    if isinstance(value, bytes | list | tuple | set | dict):
        raise TypeError(f"a field must be text, not {value!r}")
    return str(value)
