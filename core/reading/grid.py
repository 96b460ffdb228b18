"""The cells of a file as text, before anything is known about their meaning."""

from __future__ import annotations

from dataclasses import dataclass, field

from .. import config
from ..errors import InputError
from ..pairs.export_format import MARK
from ..pairs.pair_set import Note

SAMPLE_ROWS = 1_000  # Columns are detected on this many rows, so a preview agrees with the full read.
HEADER_ROWS = 30  # A header is looked for this far down.
MAX_COLUMNS = 1_000
MAX_CELLS = 30_000_000
MAX_EXPORT_ROWS = 2_000_000  # A scores table repeats each pair for each model.


@dataclass
class Grid:
    """Rows of stripped cells, which may differ in length. `lines` numbers them as the file does, in `unit`s.

    `names` is set by formats that name their own columns, and otherwise by `header.split_header`.
    """

    understood: list[str]
    unit: str = "line"
    names: list[str] | None = None
    rows: list[list[str]] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    sheets: list[str] = field(default_factory=list)
    has_header: bool = True
    exported: bool = False
    blank_rows: int = 0

    def add(self, line: int, cells: list[str]) -> None:
        """Take a row, refusing as soon as the file is clearly over a limit."""
        while cells and not cells[-1]:
            cells.pop()
        if not cells:
            self.blank_rows += 1
            return
        check_width(len(cells))
        if len(self.rows) < HEADER_ROWS and MARK in cells:
            self.exported = True
        self.rows.append(cells)
        self.lines.append(line)
        check_height(len(self.rows), self.exported)

    @property
    def columns(self) -> list[str]:
        return self.names or []

    def column(self, index: int | None, stop: int | None = None) -> list[str]:
        """One column, or empty cells for None."""
        rows = self.rows[:stop]
        if index is None:
            return [""] * len(rows)
        return [row[index] if index < len(row) else "" for row in rows]

    def keep(self, wanted: list[bool]) -> None:
        self.rows = [row for row, keep in zip(self.rows, wanted, strict=True) if keep]
        self.lines = [line for line, keep in zip(self.lines, wanted, strict=True) if keep]


def check_height(rows: int, exported: bool) -> None:
    """The exact limit applies to the result. This one leaves room for rows that will be skipped."""
    most = max(config.MAX_PAIRS, config.MAX_TEXTS)
    if rows > (MAX_EXPORT_ROWS if exported else most + most // 4 + HEADER_ROWS):
        raise InputError(f"There are more than {most:,} rows, which is the limit. Split or sample the data.")


def check_width(columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise InputError(f"There are more than {MAX_COLUMNS:,} columns, which is the limit.")


def check_cells(cells: int) -> None:
    if cells > MAX_CELLS:
        raise InputError(f"There are more than {MAX_CELLS:,} cells, which is the limit. Drop unused columns.")
