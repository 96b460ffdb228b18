"""A first look at a table, from which the user can pick the columns."""

from dataclasses import dataclass, replace

import pandas as pd

from ..errors import InputError
from ..pairs.export_format import SURROGATE
from .files import Source
from .grid import HEADER_ROWS, SAMPLE_ROWS
from .options import ROLES, ReadOptions
from .roles import find_column, pair_roles
from .tables import read_table
from .texts import text_columns


@dataclass(frozen=True, eq=False)
class Preview:
    """`roles` gives the column for each of ReadOptions' column fields, or None. `head` is the first rows."""

    columns: list[str]
    head: pd.DataFrame
    roles: dict[str, str | None]
    sheets: list[str]


def preview(source: Source, options: ReadOptions | None = None, *, name: str | None = None) -> Preview:
    """Return the columns, first rows and detected roles of any readable table, even if it has no roles."""
    options = options or ReadOptions()
    _, grid = read_table(source, name, options, stop=SAMPLE_ROWS + HEADER_ROWS)
    for role in ROLES:
        try:
            find_column(grid, str(getattr(options, role)), role)
        except InputError:  # A choice left over from another file must not hide the columns to choose from.
            options = replace(options, **{role: None})
    texts, from_each = text_columns(grid, options, None)
    found = pair_roles(grid, options) | {"text": texts[0] if texts and not from_each else None, "group": None}
    roles = {role: None if index is None else grid.columns[index] for role, index in found.items()}
    head = {c: [SURROGATE.sub("\ufffd", x) for x in grid.column(i, 10)] for i, c in enumerate(grid.columns)}
    return Preview(grid.columns, pd.DataFrame(head, dtype=object), roles, grid.sheets)
