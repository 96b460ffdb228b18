"""Any source to a grid with named columns."""

from __future__ import annotations

import re

from ..errors import InputError
from ..pairs.export_format import MARK, check_version
from ..pairs.pair_set import Note
from .decoding import Decoded, decode
from .delimited import read_delimited
from .grid import Grid
from .header import split_header
from .json_files import read_json
from .options import IGNORE, ROLES, ReadOptions
from .parquet import read_parquet
from .source import FORMATS, Content
from .wording import counted
from .workbook import read_workbook

_MARKUP = re.compile(r"\s*<(?:!doctype html|html|\?xml)", re.IGNORECASE)


def open_content(content: Content, options: ReadOptions, stop: int | None = None) -> Grid | Decoded:
    """A grid for the formats that have a structure of their own, and otherwise the plain text.

    `stop` lets the slow formats end after that many rows.
    """
    if content.kind == "xlsx":
        return read_workbook(content.data, options.sheet, stop)
    if content.kind == "parquet":
        return read_parquet(content.data, stop)
    decoded = decode(content.data, options.encoding)
    if _MARKUP.match(decoded.text):
        raise InputError(f"The file is a web page or XML, not a table. {FORMATS}")
    if options.delimiter:
        return decoded
    return read_json(decoded, content.suffix, options.sheet) or decoded


def read_table(content: Content, options: ReadOptions, stop: int | None = None) -> Grid:
    opened = open_content(content, options, stop)
    grid = opened if isinstance(opened, Grid) else read_delimited(opened, options, trust_prose=True)
    return name_columns(grid, options)


def name_columns(grid: Grid, options: ReadOptions) -> Grid:
    given = [str(name) for role in ROLES if (name := getattr(options, role))]
    typed = [name for name in given if name.lower() != IGNORE and not re.fullmatch(r"(column )?\d+", name)]
    split_header(grid, options.header, typed)
    if MARK in grid.columns:
        grid.exported = True
        for version in sorted(set(grid.column(grid.columns.index(MARK))) - {""}):
            check_version(version)
    return grid


def account(grid: Grid) -> tuple[tuple[str, ...], tuple[Note, ...]]:
    """What to tell the user: how the file was understood, and the notes in the order of its lines."""
    understood = list(grid.understood)
    if grid.blank_rows > 0:
        understood.append(f"Passed over {counted(grid.blank_rows, 'blank ' + grid.unit)}.")
    if grid.notes and grid.unit != "line":
        understood.append(f"Line numbers in the notes count {grid.unit}s.")
    return tuple(understood), tuple(sorted(grid.notes, key=lambda note: note.line or 0))
