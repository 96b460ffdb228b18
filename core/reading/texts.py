"""Single texts: one a line, or a column of a table."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

from .. import config
from ..errors import InputError
from ..pairs.pair_set import Note
from .cleaning import check_count, clean_column
from .decoding import Decoded
from .delimited import read_delimited
from .grid import SAMPLE_ROWS, Grid
from .options import IGNORE, ReadOptions
from .roles import column_name, describe_columns, find_column, text_columns
from .scores import is_scores_table, once_each
from .separators import declared_separator, header_separator
from .source import Source, fetch
from .tables import account, name_columns, open_content
from .values import share
from .wording import counted, listed

_TABLE_SUFFIXES = (".csv", ".tsv", ".tab", ".psv")


@dataclass(frozen=True)
class TextSet:
    """Texts in input order, with their duplicates. `understood` and `notes` are as in a PairSet."""

    name: str
    texts: tuple[str, ...]
    understood: tuple[str, ...] = ()
    notes: tuple[Note, ...] = ()
    groups: tuple[str, ...] = ()
    """For each text, its group in lower case, or "" if it has none. Empty if no column was named."""

    def __len__(self) -> int:
        return len(self.texts)


def read_texts(source: Source, options: ReadOptions | None = None, *, name: str | None = None) -> TextSet:
    """Read texts from a path, or from the bytes of an upload whose file name is `name`."""
    options = options or ReadOptions()
    content = fetch(source, name)
    opened = open_content(content, options)
    grid = (
        name_columns(opened, options)
        if isinstance(opened, Grid)
        else _from_text(opened, content.suffix, options)
    )
    return _texts_of(grid, options, content.name)


def texts_from_list(texts: Iterable[str]) -> TextSet:
    """Texts that are already in memory, with the same cleaning and limits as a file's."""
    grid = Grid([], unit="item")
    for number, text in enumerate(texts, 1):
        if not isinstance(text, str):
            raise InputError(f"Item {number} is {type(text).__name__}, not text.")
        grid.add(number, [text.strip()])
    grid.names, grid.has_header = ["column 1"], False
    return _texts_of(grid, ReadOptions(), "texts")


def _texts_of(grid: Grid, options: ReadOptions, name: str) -> TextSet:
    if not grid.rows:
        check_count(grid, 0, config.MAX_TEXTS, "texts")
    group = find_column(grid, str(options.group or IGNORE), "--group")
    columns = text_columns(grid, options)
    if group is not None and columns == [group]:
        raise InputError(f"{column_name(grid, group)} holds the texts, so it cannot hold their groups too.")
    if group is not None and not columns and len(grid.columns) == 2:
        columns = [1 - group]
    columns = [index for index in columns if index != group]
    if not columns:
        raise InputError(
            f"It is not clear which column holds the texts. Choose one (--column). {describe_columns(grid)}"
        )
    if is_scores_table(grid):
        once_each(grid)
    names = [column_name(grid, index) for index in columns]
    if len(grid.columns) > 1:
        row_by_row = ", row by row. You can choose one column (--column)" if len(columns) > 1 else ""
        grid.understood.append(f"The texts are in {listed(names)}{row_by_row}.")

    texts: list[str] = []
    groups: list[str] = []
    rows = zip(grid.lines, grid.column(group), *(clean_column(grid, index) for index in columns), strict=True)
    for line, named, *cells in rows:
        texts += filter(None, cells)
        groups += [_group_key(named)] * (len(texts) - len(groups))
        if not all(cells):
            empty = listed(name for name, cell in zip(names, cells, strict=True) if not cell)
            grid.notes.append(Note(line, f"there is no text in {empty}", skipped=not any(cells)))
    check_count(grid, len(texts), config.MAX_TEXTS, "texts")
    if group is not None:
        grid.understood.append(_about_groups(column_name(grid, group), groups))
    return TextSet(name, tuple(texts), *account(grid), () if group is None else tuple(groups))


def _group_key(cell: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", cell).casefold().split()).removesuffix(".")


def _about_groups(column: str, groups: list[str]) -> str:
    if not any(groups):
        raise InputError(f"The column of groups, {column}, is empty.")
    said = f"{column} puts them in {counted(len(set(groups) - {''}), 'group')}."
    if len(set(groups)) == len(groups):
        said += " No two texts share a group, so every hit counts as wrong."
    if blank := groups.count(""):
        said += f" Hits of the {counted(blank, 'text')} with no group count as neither right nor wrong."
    return said


def _from_text(decoded: Decoded, suffix: str, options: ReadOptions) -> Grid:
    """Commas and quotes do not make a table. A header, a table's file name, tabs or the user's word do."""
    lines = decoded.lines()
    head = [line.strip() for line in lines[:SAMPLE_ROWS] if line.strip()]
    column = str(options.text or IGNORE).lower()
    told = options.delimiter or options.header or options.text_a
    asked = bool(told or str(options.group or IGNORE) != IGNORE or column not in (IGNORE, "1", "column 1"))
    # In a file that may be prose, only the first line is trusted to be a header.
    separator = declared_separator(lines) or header_separator(head[:1])
    has_header = options.header is not False and separator and share(head, lambda x: separator in x) > 0.5
    if asked or has_header or suffix in _TABLE_SUFFIXES:
        return name_columns(read_delimited(decoded, options, trust_prose=False), options)
    if share(head, lambda line: "\t" in line) > 0.8:
        grid = name_columns(read_delimited(decoded, options, trust_prose=False), options)
        if text_columns(grid, options):
            return grid
    grid = decoded.grid("one text a line")
    grid.names, grid.has_header = ["column 1"], False
    for number, line in enumerate(lines, 1):
        grid.add(number, [line.strip()])
    grid.exported = False
    return grid
