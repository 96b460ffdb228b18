"""The checks that every text passes."""

from __future__ import annotations

import re

from .. import config
from ..errors import InputError
from ..pairs.pair_set import Note
from .grid import Grid
from .values import SURROGATE

_BROKEN = re.compile(r"[\x00\ud800-\udfff]")


def clean_column(grid: Grid, column: int | None) -> list[str]:
    """The cells, within the length limit and without characters that tokenizers and databases choke on."""
    cells = grid.column(column)
    broken = SURROGATE if grid.exported else _BROKEN  # An export loads back exactly.
    for index, cell in enumerate(cells):
        if len(cell) > config.MAX_TEXT_CHARS:
            raise InputError(
                f"{grid.unit.capitalize()} {grid.lines[index]} has a text of {len(cell):,} characters,"
                f" over the limit of {config.MAX_TEXT_CHARS:,}. Shorten or split it."
            )
        if not cell.isprintable() and broken.search(cell):
            unpadded = cell if grid.exported else cell.strip("\0").strip() or "\0"
            cells[index] = broken.sub("\ufffd", unpadded)
            grid.notes.append(Note(grid.lines[index], "a NUL or half a character was dropped or replaced"))
    return cells


def check_count(grid: Grid, count: int, limit: int, what: str) -> None:
    if count > limit:
        raise InputError(f"There are {count:,} {what}, over the limit of {limit:,}. Split or sample them.")
    if not count:
        skipped = [note for note in grid.notes if note.skipped]
        reason = "There are no rows of data."
        if skipped:
            reason = f"Every row was skipped. In {grid.unit} {skipped[-1].line}, {skipped[-1].message}."
        raise InputError(f"No {what} were found. {reason}")
