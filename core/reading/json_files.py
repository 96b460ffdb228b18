"""JSON in its usual shapes, and JSON Lines."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import Any

from .. import limits
from ..errors import InputError
from ..pairs import Note
from . import names
from .decoding import Decoded
from .grid import HEADER_ROWS, Grid, check_cells, check_height
from .mark import MARK, check_version
from .records import as_text, fill, too_deep
from .sheets import named_sheet, say_which
from .values import key
from .wording import quoted

_SUFFIXES = (".json", ".jsonl", ".ndjson")
_PLAINLY_JSON = re.compile(r'[\s\[]*+\{\s*"[^"\n]*"\s*:|\s*\[[\s\[]*+"[^"\n]*"\s*,|\s*(\[\s*){4}')
_SPACE = re.compile(r"[\s,\x1e]*")


def _unique_keys(items: list[tuple[str, Any]]) -> dict[str, Any]:
    """JSON parsers keep the last of two equal keys, which would drop data in silence."""
    result = dict(items)
    if len(result) < len(items):
        for name, value in items:
            if result[name] != value:
                raise InputError(
                    f"The key {quoted(name)} appears twice in one object, with different values."
                )
    return result


# Numbers stay as they were written, since any of them may be a text.
_DECODER = json.JSONDecoder(
    parse_int=str,
    parse_float=str,
    parse_constant=lambda _: None,
    strict=False,
    object_pairs_hook=_unique_keys,
)


def read_json(decoded: Decoded, suffix: str, sheet: str | None) -> Grid | None:
    """None if the text is not JSON: a log line or a sentence can start with a bracket too."""
    text = decoded.text
    start = re.search(r"\S", text)
    if not start or start[0] not in ('[{"' if suffix in _SUFFIXES else "[{"):
        return None
    claimed = (suffix in _SUFFIXES and start[0] != '"') or _PLAINLY_JSON.match(text) is not None
    check_cells(text.count(","))
    try:
        if _is_json_lines(text[start.start() :], claimed):
            grid = decoded.grid("JSON Lines")
            return fill(grid, _json_lines(decoded, grid))
        documents = list(_documents(text))
    except RecursionError as error:
        raise too_deep() from error
    except json.JSONDecodeError as error:
        if not claimed:
            return None
        raise InputError(
            f"The file is not valid JSON: line {error.lineno}, column {error.colno}: {error.msg}."
            " Look for a missing bracket, a comment or a comma too many."
        ) from error
    _check_depth(documents)
    grid = decoded.grid("JSON")
    grid.unit = "record"
    found = _records(documents[0], grid, sheet) if len(documents) == 1 else documents
    check_height(len(found), grid.exported)
    return fill(grid, enumerate(found, 1))


def _is_json_lines(text: str, claimed: bool) -> bool:
    lines = [line for line in re.split(r"[\r\n]+", text, maxsplit=3)[:3] if line.strip()]
    if len(lines) < 2:
        return False
    whole = []
    for line in lines:
        try:
            whole.append(len(list(_documents(line))) == 1)
        except (json.JSONDecodeError, InputError):
            whole.append(False)
    broken_first = lines[0].startswith('{"') and all(whole[1:]) and all(line[0] == "{" for line in lines)
    return all(whole) or (claimed and (whole[0] or broken_first))


def _documents(text: str) -> Iterator[Any]:
    end = count = 0
    while (gap := _SPACE.match(text, end)) and gap.end() < len(text):
        value, end = _DECODER.raw_decode(text, gap.end())
        check_height(count := count + 1, exported=False)
        yield value


def _json_lines(decoded: Decoded, grid: Grid) -> Iterator[tuple[int, Any]]:
    for number, line in enumerate(decoded.lines(), 1):
        try:
            values = list(_documents(line))
        except json.JSONDecodeError as error:
            grid.notes.append(Note(number, f"it is not valid JSON ({error.msg})", skipped=True))
            check_height(len(grid.notes), exported=False)
            continue
        except InputError as error:
            raise InputError(f"Line {number}: {error}") from error
        if line.count("[") + line.count("{") > limits.MAX_NESTING:
            _check_depth(values)
        for value in values:
            yield number, value


def _check_depth(level: list[Any]) -> None:
    for _ in range(limits.MAX_NESTING):
        inner = (v.values() if isinstance(v, dict) else v for v in level if isinstance(v, dict | list))
        level = [value for values in inner for value in values if isinstance(value, dict | list)]
    if level:
        raise too_deep()


def _records(value: Any, grid: Grid, sheet: str | None) -> list[Any]:
    """The list of records in a document, whichever way round it was written."""
    if isinstance(value, list):
        return (len(value) == 1 and isinstance(value[0], dict) and _from_lists(value[0])) or value
    if not isinstance(value, dict) or not value:
        return []
    if MARK in value and "rows" in value:
        check_version(as_text(value[MARK]))
        grid.exported = True
        return _records(value["rows"], grid, None)
    rows = value.get("data", value.get("rows"))
    if isinstance(value.get("columns"), list) and isinstance(rows, list) and _all(rows, list):
        return [dict(zip(map(as_text, value["columns"]), row, strict=False)) for row in rows]
    if columns := _from_lists(value) or _from_mappings(value):
        return columns
    members = list(value.values())
    if names.pairs_in(list(value)) and not any(map(_holds_records, members)):
        return [value]
    tables = {name: member for name, member in value.items() if _holds_records(member)}
    if _all(members, dict | list) and (
        len(tables) > HEADER_ROWS or not tables or all(map(str.isdigit, value))
    ):
        return members
    if tables:
        if "schema" in tables and "data" in tables:
            del tables["schema"]
        chosen = max(tables, key=lambda name: _size(tables[name]))
        if len(tables) > 1:
            grid.sheets = list(tables)
            chosen = named_sheet(grid.sheets, sheet) if sheet else chosen
            sheet = None
        say_which(grid, chosen, list(tables), "key")
        return _records(tables[chosen], grid, sheet)
    return members if all(map(str.isdigit, value)) else [value]


def _all(values: list[Any], kind: Any) -> bool:
    return all(isinstance(value, kind) for value in values)


def _holds_records(value: Any, depth: int = 0) -> bool:
    if isinstance(value, list):
        return any(isinstance(item, dict | list) for item in value[:5]) or (depth == 0 and len(value) > 4)
    if not isinstance(value, dict) or not value:
        return False
    members = list(value.values())
    if names.pairs_in(list(value)[:100]):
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
    if not names.pairs_in(list(lists)[:1_000]):
        if len(lists) < len(value) or (
            len(lists) > 1 and not any(key(name) in names.KNOWN for name in lists)
        ):
            return []
    if len({len(cells) for cells in lists.values()}) > 1:
        sizes = ", ".join(f"{quoted(name)} has {len(cells):,}" for name, cells in list(lists.items())[:6])
        raise InputError(f"The lists differ in length, so their items cannot be matched up: {sizes}.")
    check_height(max(map(len, lists.values())), exported=False)
    return [dict(zip(lists, row, strict=True)) for row in zip(*lists.values(), strict=True)]


def _from_mappings(value: dict[str, Any]) -> list[dict[str, Any]]:
    """{"column": {"row": cell, ...}, ...}, which pandas writes by default."""
    if len(value) > 1_000 or not _all(list(value.values()), dict):
        return []
    index = list(dict.fromkeys(row for column in value.values() for row in column))
    if any(isinstance(cell, dict) for cell in next(iter(value.values())).values()):
        return []
    if not names.pairs_in(list(value)) and not all(map(str.isdigit, index)):
        return []
    check_height(len(index), exported=False)
    check_cells(len(index) * len(value))
    return [{name: column.get(row) for name, column in value.items()} for row in index]
