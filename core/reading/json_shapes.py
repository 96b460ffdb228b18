"""Where the records are in a JSON document: pandas' orients, wrappers, and objects keyed by id."""

from __future__ import annotations

from itertools import islice
from typing import Any

from ..errors import InputError
from ..pairs.export_format import MARK, check_version
from . import names
from .grid import MAX_COLUMNS, Grid, check_cells, check_height
from .records import as_text
from .sheets import named_sheet, say_which
from .values import key
from .wording import quoted

_MOST_TABLES = 30  # An object with more members than this holds records, not tables.


def find_records(value: Any, grid: Grid, sheet: str | None) -> list[Any]:
    """The list of records in a document, whichever way round it was written."""
    if isinstance(value, list):
        return (len(value) == 1 and isinstance(value[0], dict) and _from_lists(value[0])) or value
    if not isinstance(value, dict) or not value:
        return []
    if len(value) > MAX_COLUMNS:
        return list(value.values())
    if MARK in value and not isinstance(value[MARK], dict | list):
        check_version(as_text(value[MARK]))
        if isinstance(value.get("rows"), list):
            grid.exported = True
            return list(value["rows"])
    rows = value.get("data", value.get("rows"))
    if isinstance(value.get("columns"), list) and isinstance(rows, list) and _all(rows, list):
        return [dict(zip(map(as_text, value["columns"]), row, strict=False)) for row in rows]
    if columns := _from_lists(value) or _from_mappings(value):
        return columns
    members = list(value.values())
    if any(
        isinstance(members[a], str) and isinstance(members[b], str) for a, b in names.pairs_in(list(value))
    ):
        return [value]
    tables = {name: member for name, member in value.items() if _holds_records(member)}
    if _all(members, dict | list) and (
        len(tables) > _MOST_TABLES or not tables or all(map(str.isdigit, value))
    ):
        return members
    if tables:
        if "schema" in tables and "data" in tables:
            del tables["schema"]
        # A plain list, of tags for instance, is the data only if there is nothing better.
        tables = {name: table for name, table in tables.items() if _holds_records(table, 1)} or tables
        chosen = max(tables, key=lambda name: _size(tables[name]))
        if len(tables) > 1:
            grid.sheets = list(tables)
            chosen = named_sheet(grid.sheets, sheet) if sheet else chosen
            sheet = None
        say_which(grid, chosen, list(tables), "key")
        return find_records(tables[chosen], grid, sheet)
    return members if all(map(str.isdigit, value)) else [value]


def _all(values: list[Any], kind: Any) -> bool:
    return all(isinstance(value, kind) for value in values)


def _holds_records(value: Any, depth: int = 0) -> bool:
    if isinstance(value, list):
        return any(isinstance(item, dict | list) for item in value[:5]) or (depth == 0 and len(value) > 4)
    if not isinstance(value, dict) or not value:
        return False
    members = list(islice(value.values(), _MOST_TABLES))
    if names.pairs_in(list(islice(value, _MOST_TABLES))):
        return _all(members, dict | list)
    return _all(members, dict) or any(_holds_records(member, depth + 1) for member in members)


def _size(value: Any) -> int:
    """How many cells there are, to tell the data from its description."""
    if isinstance(value, list):
        return len(value) * _size(value[0]) if value else 0
    return sum(map(_size, value.values())) if isinstance(value, dict) else 1


def _from_lists(value: dict[str, Any]) -> list[dict[str, Any]]:
    """{"column": [cell, ...], ...}"""
    lists = {name: cells for name, cells in value.items() if isinstance(cells, list)}
    if not lists or any(isinstance(cell, dict | list) for cells in lists.values() for cell in cells[:5]):
        return []
    named = len(lists) == 1 or any(key(name) in names.KNOWN for name in lists)
    if not (names.pairs_in(list(lists)) or (named and len(lists) == len(value))):
        return []
    if len({len(cells) for cells in lists.values()}) > 1:
        sizes = ", ".join(f"{quoted(name)} has {len(cells):,}" for name, cells in list(lists.items())[:6])
        raise InputError(f"The lists differ in length, so their items cannot be matched up: {sizes}.")
    check_height(max(map(len, lists.values())), exported=False)
    return [dict(zip(lists, row, strict=True)) for row in zip(*lists.values(), strict=True)]


def _from_mappings(value: dict[str, Any]) -> list[dict[str, Any]]:
    """{"column": {"row": cell, ...}, ...}, which pandas writes by default."""
    if not _all(list(value.values()), dict):
        return []
    index = list(dict.fromkeys(row for column in value.values() for row in column))
    if any(isinstance(cell, dict) for cell in next(iter(value.values())).values()):
        return []
    if not names.pairs_in(list(value)) and not all(map(str.isdigit, index)):
        return []
    check_height(len(index), exported=False)
    check_cells(len(index) * len(value))
    return [{name: column.get(row) for name, column in value.items()} for row in index]
