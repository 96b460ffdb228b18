"""Excel workbooks."""

from __future__ import annotations

import io
import re
import warnings
from typing import Any

from ..errors import InputError
from ..pairs.export_format import unescape_xlsx
from .grid import HEADER_ROWS, Grid, check_cells
from .header import is_named_header
from .records import as_text
from .sheets import named_sheet, say_which
from .values import is_sentence

_LAST_ROW = 1_048_576
_UNSAVED = re.compile(rb"</f>(?:<v ?/>|<v></v>)?</c>")


def read_workbook(data: bytes, sheet: str | None, stop: int | None) -> Grid:
    """No formula is run: it gives the value that was saved with it or, lacking one, what was typed."""
    from openpyxl import load_workbook

    try:
        with warnings.catch_warnings(action="ignore", category=UserWarning):  # About styles and extensions.
            book = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
            titles = [page.title for page in book.worksheets]
            chosen = named_sheet(titles, sheet) if sheet else max(book.worksheets, key=_promise).title
            grid = _read_sheet(book[chosen], stop)
            if _has_unsaved_formulas(book[chosen]):
                typed = load_workbook(io.BytesIO(data), read_only=True, keep_links=False)
                grid = _read_sheet(book[chosen], stop, typed[chosen])
    except InputError:
        raise
    except Exception as error:  # openpyxl passes on whatever its zip and XML parsers raise.
        raise InputError(f"The workbook is damaged and cannot be read: {error}") from error
    grid.sheets = titles
    say_which(grid, chosen, titles, "sheet")
    return grid


def _read_sheet(page: Any, stop: int | None, typed: Any = None) -> Grid:
    grid = Grid(["Read as an Excel workbook."], unit="row")
    rows = _values(page)
    if typed is not None:
        both = zip(rows, _values(typed), strict=True)
        rows = ([b if a is None else a for a, b in zip(*pair, strict=True)] for pair in both)
    cells = 0
    for number, row in enumerate(rows, 1):
        if number > _LAST_ROW or len(grid.rows) == stop:
            break
        check_cells(cells := cells + len(row))
        grid.add(number, ["" if value is None else unescape_xlsx(as_text(value)).strip() for value in row])
    grid.blank_rows = grid.lines[-1] - len(grid.lines) if grid.lines else 0
    return grid


def _values(page: Any) -> Any:
    page.reset_dimensions()  # Some writers declare a wrong size.
    return page.iter_rows(values_only=True)


def _has_unsaved_formulas(page: Any) -> bool:
    """Scripts save a text such as =1+1 as a formula with no value, which would read as an empty cell."""
    tail = b""
    with page._get_source() as xml:
        while chunk := xml.read(2**20):
            if _UNSAVED.search(tail + chunk):
                return True
            tail = chunk[-32:]
    return False


def _promise(page: Any) -> tuple[bool, bool, bool, int]:
    """Ranks the sheets, so that a cover or a summary is passed over. The first wins a tie."""
    rows = _read_sheet(page, HEADER_ROWS).rows
    texts = max((sum(map(is_sentence, row)) for row in rows), default=0)
    return bool(rows), page.sheet_state == "visible", any(map(is_named_header, rows)), min(texts, 2)
