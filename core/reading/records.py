"""Python values to a grid: the records of JSON, Parquet and the API."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from .. import config
from ..errors import InputError
from ..pairs.pair_set import Note
from .grid import Grid, check_cells, check_width
from .header import unique_names

_LIST_ITEMS = 10  # A list in a record becomes columns name.1, name.2 and so on, up to this many.
LISTS = (list, tuple, np.ndarray)


def too_deep() -> InputError:
    return InputError(f"The data is nested more than {config.MAX_NESTING} levels deep, which is the limit.")


def as_text(value: Any) -> str:
    if isinstance(value, str):
        return value.strip()
    if isinstance(value, bool | np.bool_):
        return "true" if value else "false"
    if isinstance(value, bytes):
        return value.decode(errors="replace").strip()
    if value is None or pd.isna(value) is True:
        return ""
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value).strip()


def fill(grid: Grid, numbered: Iterable[tuple[int, Any]]) -> Grid:
    """Add records that are mappings, sequences or single values. Mappings name the columns."""
    places: dict[str, int] = {}
    unnamed = []
    cells = 0
    for line, record in numbered:
        if isinstance(record, Mapping):
            flat: dict[str, str] = {}
            _flatten(record, "", flat, 1)
            for name in flat:
                places.setdefault(name, len(places))
            check_width(len(places))
            row = [flat.get(name, "") for name in places]
        elif isinstance(record, LISTS):
            row = [as_text(value) for value in _spread(record)]
        else:
            row = [as_text(record)]
        check_cells(cells := cells + len(row))
        if not any(row):
            grid.notes.append(Note(line, "it is empty", skipped=True))
            continue
        if not isinstance(record, Mapping):
            unnamed.append(line)
        grid.add(line, row)
    if places:
        grid.names = unique_names(list(places))
        grid.notes += [
            Note(line, "it has no named fields, unlike the others", skipped=True) for line in unnamed
        ]
        left_out = set(unnamed)
        grid.keep([line not in left_out for line in grid.lines])
    return grid


def _spread(record: Iterable[Any]) -> list[Any]:
    """((a, b), label) as (a, b, label)."""
    return [item for value in record for item in (value if isinstance(value, LISTS) else [value])]


def _flatten(record: Mapping[Any, Any], prefix: str, flat: dict[str, str], depth: int) -> None:
    if depth > config.MAX_NESTING:
        raise too_deep()
    for name, value in record.items():
        if isinstance(value, str):
            flat[f"{prefix}{name}"] = value.strip()
        elif isinstance(value, Mapping):
            _flatten(value, f"{prefix}{name}.", flat, depth + 1)
        elif isinstance(value, LISTS):
            _flatten(dict(enumerate(value[:_LIST_ITEMS], 1)), f"{prefix}{name}.", flat, depth + 1)
        else:
            flat[f"{prefix}{name}"] = as_text(value)
