"""CSV, TSV and their relatives."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from .. import config
from ..errors import InputError
from ..pairs.export_format import MARK, unescape_formula
from ..pairs.pair_set import Note
from .decoding import Decoded
from .grid import HEADER_ROWS, SAMPLE_ROWS, Grid, check_cells
from .header import is_named_header
from .options import ReadOptions
from .separators import SEPARATORS, declared_separator, header_separator, parse_separator, regular_separator
from .splitting import NO_SEPARATOR, Record, forgiving, literal, records
from .values import is_value
from .wording import quoted

_MAX_LINE_CHARS = 1_000_000
_WRAPPED = re.compile(r'"(?:[^"]|"")*+"')
_MARKDOWN_RULE = re.compile(r"[|:\s]*-[-|:\s]*")


def read_delimited(decoded: Decoded, options: ReadOptions, *, trust_prose: bool) -> Grid:
    lines = decoded.lines()
    _check_lengths(lines)
    declared = declared_separator(lines)
    if declared:
        lines[0] = "\n"
    if options.delimiter:
        separator = parse_separator(options.delimiter)
    else:
        separator = declared or header_separator(lines) or regular_separator(lines, trust_prose=trust_prose)
    check_cells(decoded.text.count(separator))
    if separator == "|":
        lines = _without_markdown(lines)

    grid = decoded.grid(_describe(separator))
    grid.blank_rows = -bool(declared)
    head = [row.cells for row in islice(records(lines, separator), SAMPLE_ROWS) if any(row.cells)]
    if any(MARK in cells for cells in head[:HEADER_ROWS]):
        _fill_from_export(grid, records(lines, separator))
    elif separator == "\t" and _quotes_are_text(lines):
        grid.understood.append("Quotation marks are part of the texts.")
        for number, line in enumerate(lines, 1):
            grid.add(number, literal(line, separator))
    else:
        width = _usual_width(head)
        for record in records(lines, separator):
            if record.clean and record.span == 1 and len(record.cells) == width:
                grid.add(record.line, record.cells)
            else:
                _add_irregular(grid, record, lines, separator, width)
    return grid


def _check_lengths(lines: list[str]) -> None:
    longest = max(lines, key=len)
    if len(longest) > _MAX_LINE_CHARS:
        raise InputError(
            f"Line {lines.index(longest) + 1} has {len(longest):,} characters, over the limit of"
            f" {_MAX_LINE_CHARS:,} for a row ({config.MAX_TEXT_CHARS:,} for a text). Shorten or split it."
        )


def _describe(separator: str) -> str:
    if separator == NO_SEPARATOR:
        return "text in one column"
    if separator in SEPARATORS:
        return f"{SEPARATORS[separator]}-separated text"
    return f"text separated by {quoted(separator)}"


def _without_markdown(lines: list[str]) -> list[str]:
    if not any(_MARKDOWN_RULE.fullmatch(line) and "|" in line for line in lines[:HEADER_ROWS]):
        return lines
    return ["" if _MARKDOWN_RULE.fullmatch(line) else line.strip().removeprefix("|") for line in lines]


def _usual_width(rows: list[list[str]]) -> int:
    header = next((cells for cells in rows[:HEADER_ROWS] if is_named_header(cells)), None)
    return len(header) if header else max(Counter(map(len, rows)).most_common(1), default=(0, 0))[0]


def _fill_from_export(grid: Grid, rows: Iterator[Record]) -> None:
    for record in rows:
        grid.add(record.line, [unescape_formula(cell) for cell in record.cells])


def _quotes_are_text(lines: list[str]) -> bool:
    """Many TSV files have no quoting. There, most cells that hold a quote are not wrapped in quotes."""
    balance = 0
    for record in records(lines, "\t") if any('"' in line for line in lines) else ():
        if record.span > 1:
            balance -= 1
        elif '"' in (line := lines[record.line - 1]):
            cells = [cell for cell in literal(line, "\t") if '"' in cell]
            if record.clean and line.count("\t") >= len(record.cells):
                balance -= 1  # A quoted tab.
            else:
                balance += sum(-1 if _WRAPPED.fullmatch(cell) else 1 for cell in cells)
    return balance > 0


def _add_irregular(grid: Grid, record: Record, lines: list[str], separator: str, width: int) -> None:
    """A row with odd quotes, several lines or the wrong width."""
    own = lines[record.line - 1 : record.line - 1 + record.span]
    # In prose a comma is followed by a space. Between cells it usually is not.
    between_cells = re.escape(separator) + ("(?! )" if separator in ",;" else "")
    if record.span > 1:
        apart = [forgiving(line, separator, between_cells) for line in own]
        if width > 1 and all(len(cells) == width for cells in apart if any(cells)):
            if separator == "\t" or len(record.cells) != width or _each_has_a_label(apart):
                grid.notes.append(Note(record.line, "a quotation mark is not closed, and was kept as text"))
                for offset, cells in enumerate(apart):
                    grid.add(record.line + offset, cells)
                return
            last = record.line + record.span - 1
            message = f"a quoted text runs on to line {last}. If those are separate rows, remove the quote"
            grid.notes.append(Note(record.line, message))
    elif any(record.cells[width:]) and len(cells := forgiving(own[0], separator, between_cells)) == width:
        message = f"{quoted(separator)} followed by a space was read as part of a text, not as a separator"
        grid.notes.append(Note(record.line, message))
        record.cells = cells
    elif separator == "\t" and len(record.cells) < width == len(cells := literal(own[0], separator)):
        record.cells = cells  # A quotation that opens in one text and closes in the other.
    elif not record.clean and own[0].count('"') % 2:
        grid.notes.append(Note(record.line, "a quotation mark is not closed, and was kept as text"))
    grid.add(record.line, record.cells)


def _each_has_a_label(rows: list[list[str]]) -> bool:
    """Whether each line ends in a label of its own, which makes it a row."""
    return all(is_value(cells[-1]) for cells in rows if any(cells))
