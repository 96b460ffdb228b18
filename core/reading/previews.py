"""A first look at a table, from which the user can pick the columns."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any

import pandas as pd

from ..errors import InputError
from .grid import HEADER_ROWS, SAMPLE_ROWS, Grid
from .options import ROLES, ReadOptions
from .roles import find_column, pair_roles, text_columns
from .source import Source, fetch
from .tables import read_table
from .values import SURROGATE

_HEAD_ROWS = 10


@dataclass(frozen=True, eq=False)
class Preview:
    """`roles` gives the column for each of ReadOptions' column fields, or None. `head` is the first rows."""

    columns: list[str]
    head: pd.DataFrame
    roles: dict[str, str | None]
    sheets: list[str]


def preview(source: Source, options: ReadOptions | None = None, *, name: str | None = None) -> Preview:
    """Succeeds for any readable table, even if no column can be given a role."""
    options = options or ReadOptions()
    grid = read_table(fetch(source, name), options, stop=SAMPLE_ROWS + HEADER_ROWS + 1)
    options = _without_unknown_columns(grid, options)
    texts = text_columns(grid, options)
    roles = pair_roles(grid, options) | {"text": texts[0] if len(texts) == 1 else None, "group": None}
    head = {
        column: [SURROGATE.sub("\ufffd", cell) for cell in grid.column(index, _HEAD_ROWS)]
        for index, column in enumerate(grid.columns)
    }
    return Preview(
        columns=grid.columns,
        head=pd.DataFrame(head, dtype=object),
        roles={role: None if index is None else grid.columns[index] for role, index in roles.items()},
        sheets=grid.sheets,
    )


def _without_unknown_columns(grid: Grid, options: ReadOptions) -> ReadOptions:
    """A choice left over from another file or sheet must not hide the columns to choose from."""
    unknown: dict[str, Any] = {}
    for role in ROLES:
        try:
            find_column(grid, str(getattr(options, role)), role)
        except InputError:
            unknown[role] = None
    return replace(options, **unknown)
