"""A grid to a PairSet."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

import pandas as pd

from .. import config
from ..errors import InputError
from ..pairs.export_format import MARK
from ..pairs.pair_set import DIFFERENT, SAME, Note, PairSet, pair_frame
from .cleaning import check_count, clean_column
from .grid import SAMPLE_ROWS, Grid, check_height
from .header import unique_names
from .labels import read_labels
from .options import ReadOptions
from .records import LISTS, fill
from .roles import Roles, column_name, describe_columns, pair_roles
from .scores import is_scores_table, once_each
from .source import Source, fetch
from .tables import account, name_columns, read_table
from .wording import listed

_TUPLE_FIELDS = ("text_a", "text_b", "label", "category")


class _Row(NamedTuple):
    line: int
    text_a: str
    text_b: str
    category: str
    label: str
    grade: float
    family: str


def read_pairs(source: Source, options: ReadOptions | None = None, *, name: str | None = None) -> PairSet:
    """Read pairs or triplets from a path, or from the bytes of an upload whose file name is `name`."""
    options = options or ReadOptions()
    content = fetch(source, name)
    return _build(content.name, read_table(content, options), options)


def pairs_from_records(
    records: pd.DataFrame | Iterable[Any], options: ReadOptions | None = None, *, name: str = "pairs"
) -> PairSet:
    """Read pairs from a DataFrame, dicts or (a, b[, label[, category]]) tuples, by the rules for files."""
    options = options or ReadOptions()
    grid = fill(Grid([], unit="row"), enumerate(_as_mappings(records), 1))
    return _build(name, name_columns(grid, replace(options, header=False)), options)


def _as_mappings(records: Any) -> Iterator[Any]:
    if isinstance(records, Mapping):
        try:
            records = pd.DataFrame(records, dtype=object)
        except ValueError as error:
            raise InputError(f"A dict must hold one list a column, all of one length: {error}") from error
    if isinstance(records, pd.DataFrame):
        check_height(len(records), MARK in records.columns)
        rows = records.itertuples(index=False, name=None)
        if list(records.columns) == list(range(records.shape[1])):
            yield from rows
        else:
            columns = unique_names([str(column) for column in records.columns])
            yield from (dict(zip(columns, row, strict=True)) for row in rows)
        return
    if isinstance(records, str | bytes) or not isinstance(records, Iterable):
        raise InputError("Pairs must be a DataFrame, a list of dicts or a list of (a, b, label) tuples.")
    for number, record in enumerate(records, 1):
        if isinstance(record, Mapping):
            yield record
        elif isinstance(record, LISTS) and 2 <= len(record) <= len(_TUPLE_FIELDS):
            yield dict(zip(_TUPLE_FIELDS, record, strict=False))
        else:
            raise InputError(f"Row {number} is not a dict, nor a tuple of (a, b[, label[, category]]).")


def _build(name: str, grid: Grid, options: ReadOptions) -> PairSet:
    if not grid.rows:
        check_count(grid, 0, config.MAX_PAIRS, "pairs")
    roles = pair_roles(grid, options)
    _check_roles(grid, roles)
    if is_scores_table(grid):
        once_each(grid)
    if roles["negative"] is not None:
        roles["label"] = roles["grade"] = None
    _say_columns(grid, roles)
    _skip_incomplete(grid, roles)
    rows = _triplets(grid, roles) if roles["negative"] is not None else _pairs(grid, roles, options)
    check_count(grid, len(rows), config.MAX_PAIRS, "pairs")
    grid.notes += _contradictions(rows, grid.unit)
    columns = dict(zip(_Row._fields, zip(*rows, strict=True), strict=True))
    return PairSet(name, pair_frame(columns), *account(grid))


def _check_roles(grid: Grid, roles: Roles) -> None:
    if len(grid.columns) < 2:
        raise InputError(
            "Only one column was found, and a pair needs two texts. Put a tab or a comma between them, or"
            " choose the separator (--delimiter)."
        )
    if roles["text_a"] is None or roles["text_b"] is None:
        raise InputError(
            "It is not clear which two columns hold the texts. Choose them (--text-a and --text-b)."
            f" {describe_columns(grid)}"
        )
    texts = [index for role in ("text_a", "text_b", "negative") if (index := roles[role]) is not None]
    if len(set(texts)) < len(texts):
        twice = column_name(grid, max(texts, key=texts.count))
        raise InputError(f"Two of the texts are both set to {twice}. Choose a different column for each.")


def _say_columns(grid: Grid, roles: Roles) -> None:
    name = {role: column_name(grid, index) for role, index in roles.items() if index is not None}
    if "negative" in name:
        grid.understood.append(
            f"Each row is a triplet and gives two pairs: {name['text_a']} with {name['text_b']} is same, and"
            f" with {name['negative']} is different."
        )
    else:
        grid.understood.append(f"The texts are in {name['text_a']} and {name['text_b']}.")
    for role, plural in ("category", "Categories"), ("family", "Families"):
        if any(grid.column(roles[role])):
            grid.understood.append(f"{plural} are in {name[role]}.")
    unused = [index for index in range(len(grid.columns)) if index not in roles.values()]
    unused = [index for index in unused if any(grid.column(index, SAMPLE_ROWS))]
    if unused and not grid.exported:
        grid.understood.append(f"Not used: {listed(column_name(grid, index) for index in unused)}.")


def _skip_incomplete(grid: Grid, roles: Roles) -> None:
    first, second, third = (grid.column(roles[role]) for role in ("text_a", "text_b", "negative"))
    wanted = [bool(a and (b or c)) for a, b, c in zip(first, second, third, strict=True)]
    for line, a, b, keep in zip(grid.lines, first, second, wanted, strict=True):
        if not keep:
            reason = "the second text is" if a else "the first text is" if b else "both texts are"
            grid.notes.append(Note(line, f"{reason} empty", skipped=True))
    grid.keep(wanted)


def _pairs(grid: Grid, roles: Roles, options: ReadOptions) -> list[_Row]:
    check_count(grid, len(grid.rows), config.MAX_PAIRS, "pairs")
    a, b, categories, families = (
        clean_column(grid, roles[role]) for role in ("text_a", "text_b", "category", "family")
    )
    labels, grades = read_labels(grid, roles, options)
    return list(map(_Row, grid.lines, a, b, categories, labels, grades, families))


def _triplets(grid: Grid, roles: Roles) -> list[_Row]:
    columns = [
        clean_column(grid, roles[role]) for role in ("text_a", "text_b", "negative", "category", "family")
    ]
    rows = []
    for number, (line, anchor, same, different, category, family) in enumerate(
        zip(grid.lines, *columns, strict=True), 1
    ):
        for text, label in (same, SAME), (different, DIFFERENT):
            if text:
                rows.append(
                    _Row(line, anchor, text, category, label, math.nan, family or f"triplet {number}")
                )
            else:
                grid.notes.append(Note(line, f"the {label}-meaning text is empty, so the row gives one pair"))
    return rows


def _contradictions(rows: list[_Row], unit: str) -> Iterator[Note]:
    first: dict[tuple[str, str, str], int] = {}
    for line, a, b, _, label, _, _ in rows:
        if not label:
            continue
        if a == b and label == DIFFERENT:
            yield Note(line, "the two texts are identical, but labelled different")
        opposite = SAME if label == DIFFERENT else DIFFERENT
        if (other := first.get((a, b, opposite)) or first.get((b, a, opposite))) is not None:
            yield Note(line, f"labelled {label}, but {unit} {other} has the same pair labelled {opposite}")
        first.setdefault((a, b, label), line)
