"""Python values to a grid: the records of JSON, Parquet and the API, conversations, and JSON in a cell."""

import ast
import json
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd

from .. import config
from ..pairs.export_format import unique_names
from .grid import Grid, check_limit
from .values import OTHER_SPEAKERS, share

LISTS = (list, tuple, np.ndarray)
_USERS = ("user", "human")
_CONTENT = ("text", "content", "parts", "value")
_PACKED = re.compile(r"""[\[\s]*\{\s*["']|\[\s*["']|"(?:[^"\\\n]|\\.)*+"$""")


def as_text(value: Any) -> str:
    """Return a value as a cell: stripped, empty if it is missing, and 12 for 12.0."""
    if isinstance(value, str | bytes):
        return (value if isinstance(value, str) else value.decode(errors="replace")).strip()
    return "" if pd.isna(value) is True else str(value).lower().removesuffix(".0")


def fill(grid: Grid, numbered: Iterable[tuple[int, Any]]) -> None:
    """Add numbered records, which are mappings, sequences or single values. Mappings name the columns."""
    places: dict[str, str] = {}
    for line, record in numbered:
        flat: dict[str, str] = {}
        if isinstance(record, Mapping) or _user_messages(record) is not None:
            _flatten(record.items() if isinstance(record, Mapping) else [("chat", record)], "", flat, grid)
            places |= dict.fromkeys(flat, "")
            flat = places | flat
        elif not places:
            _flatten(enumerate(record if isinstance(record, LISTS) else [record]), "", flat, grid)
        grid.add(line, list(flat.values()))
        if line not in grid.rows:
            grid.note(line, "it has no text in the fields that the others have", skip=True)
    grid.columns = unique_names(list(places))


def _flatten(items: Iterable[Any], prefix: str, flat: dict[str, str], grid: Grid, depth: int = 2) -> None:
    """Nested fields become a.b, a list's first ten items a.1, a.2 and so on, and a conversation one text."""
    for name, value in items:
        if isinstance(value, str) or not isinstance(value, (Mapping, *LISTS)):
            flat[f"{prefix}{name}"] = as_text(value)
        elif (asked := _user_messages(value)) is not None:
            flat[f"{prefix}{name}"] = asked[-1] if asked else ""
            grid.chats.add(f"{prefix}{name}")
        else:
            check_limit(depth + 1, config.MAX_NESTING, "The nested data", "levels")
            inner = value.items() if isinstance(value, Mapping) else enumerate(value[:10], 1)
            _flatten(inner, f"{prefix}{name}.", flat, grid, depth + 1)


def _user_messages(value: Any) -> list[str] | None:
    """The user's texts in a message or a list of messages, or None. LangChain wraps each message."""
    turns = []
    for item in value if isinstance(value, list) else [value]:
        message = (item.get("kwargs") or item.get("data") or item) if isinstance(item, dict) else None
        if isinstance(message, dict) and not message.keys().isdisjoint(_CONTENT):
            speaker = str(message.get("role") or message.get("from") or message.get("type")).lower()
            if speaker in _USERS or speaker in OTHER_SPEAKERS:
                turns.append(_text(message) if speaker in _USERS else "")
    return list(filter(None, turns)) if turns else None


def _text(content: Any) -> str:
    if isinstance(content, dict) and not str(content.get("type")).endswith("result"):  # A tool's answer.
        return _text(next(filter(None, map(content.get, _CONTENT)), ""))
    if isinstance(content, list):
        return " ".join(filter(None, map(_text, content)))
    return content.strip() if isinstance(content, str) else ""


def unpack_cells(grid: Grid) -> None:
    """Turn the JSON in a table's cells into columns, as if the file had nested fields."""
    samples = {name: grid.sample(index) for index, name in enumerate(grid.columns)}
    packed = {k for k, top in samples.items() if share(top, _PACKED.match) > 0.5 or '"role"' in str(top)}

    def parse(line: int, name: str, cell: str) -> Any:
        for load in (json.loads, ast.literal_eval) if name in packed and cell[:1] in '[{"' else ():
            with suppress(ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
                return load(cell)  # pandas writes a list or a dict as Python does.
        return grid.note(line, "a cell's JSON is broken") if name in packed and _PACKED.match(cell) else cell

    if packed and {"query", "question"}.isdisjoint(set(samples) - packed):
        rows = [(line, zip(grid.columns, row, strict=False)) for line, row in grid.rows.items()]
        grid.rows = {}
        fill(grid, ((line, {name: parse(line, name, cell) for name, cell in row}) for line, row in rows))
