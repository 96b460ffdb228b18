"""JSON and JSON Lines."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from .. import config
from ..errors import InputError
from ..pairs.pair_set import Note
from .decoding import Decoded
from .grid import Grid, check_cells, check_height
from .json_shapes import find_records
from .records import fill, too_deep
from .wording import quoted

_SUFFIXES = (".json", ".jsonl", ".ndjson")
_PLAINLY_JSON = re.compile(r'[\s\[]*+\{\s*"[^"\n]*"\s*:|\s*\[[\s\[]*+"[^"\n]*"\s*,|\s*(\[\s*){4}')
_PREAMBLE = re.compile(r"(?:\s*+(?:```|//|#)[^\r\n]*+|\s*+/\*.*?\*/)++", re.DOTALL)
_STRING_OR_SLIP = re.compile(r'("(?:[^"\\]|\\.)*+"?)|,(?=\s*+[\]}])|//[^\r\n]*+', re.DOTALL)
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
    # A code fence or comments around the data, as in a chat answer, give way to blank lines.
    preamble = _PREAMBLE.match(decoded.text)
    text = decoded.text
    if preamble:
        text = re.sub(r"[^\r\n]", "", preamble[0]) + text[preamble.end() :].rstrip().removesuffix("```")
        decoded = replace(decoded, text=text)
    start = re.search(r"\S", text)
    if not start or start[0] not in ('[{"' if suffix in _SUFFIXES else "[{"):
        return None
    claimed = (suffix in _SUFFIXES and start[0] != '"') or _PLAINLY_JSON.match(text) is not None
    check_cells(text.count(",") + text.count("{") + text.count("["))
    try:
        if _is_json_lines(text[start.start() :], claimed):
            grid = decoded.grid("JSON Lines")
            return fill(grid, _json_lines(decoded, grid))
        documents = _parse(text)
    except RecursionError as error:
        raise too_deep() from error
    except json.JSONDecodeError as error:
        if not claimed:
            return None
        raise InputError(
            f"The file is not valid JSON: line {error.lineno}, column {error.colno}: {error.msg}."
            " Look for a missing bracket, comma or double quote."
        ) from error
    _check_depth(documents)
    grid = decoded.grid("JSON")
    grid.unit = "record"
    found = find_records(documents[0], grid, sheet) if len(documents) == 1 else documents
    check_height(len(found), grid.exported)
    return fill(grid, enumerate(found, 1))


def _is_json_lines(text: str, claimed: bool) -> bool:
    lines = [line for line in re.split(r"[\r\n]+", text, maxsplit=3)[:3] if line.strip()]
    if len(lines) < 2:
        return False
    whole = []
    for line in lines:
        try:
            whole.append(len(_parse(line)) == 1)
        except (json.JSONDecodeError, InputError):
            whole.append(False)
    # A first line that is no whole value may be a broken record, or the start of one long document.
    opens = lines[0].rstrip().endswith(("[", "{", ",", ":")) or lines[1].rstrip().endswith(",")
    broken_first = not opens and all(whole[1:]) and all(line[0] == "{" for line in lines)
    return all(whole) or (claimed and (whole[0] or broken_first))


def _parse(text: str) -> list[Any]:
    """The values in the text. Comments and trailing commas are forgiven, as they change no value."""
    try:
        return list(_documents(text))
    except json.JSONDecodeError:
        return list(_documents(_STRING_OR_SLIP.sub(lambda match: match[1] or " " * len(match[0]), text)))


def _documents(text: str) -> Iterator[Any]:
    end = count = 0
    while (gap := _SPACE.match(text, end)) and gap.end() < len(text):
        value, end = _DECODER.raw_decode(text, gap.end())
        check_height(count := count + 1, exported=False)
        yield value


def _json_lines(decoded: Decoded, grid: Grid) -> Iterator[tuple[int, Any]]:
    for number, line in enumerate(decoded.lines(), 1):
        try:
            values = _parse(line)
        except json.JSONDecodeError as error:
            grid.notes.append(Note(number, f"it is not valid JSON ({error.msg})", skipped=True))
            check_height(len(grid.notes), exported=False)
            continue
        except InputError as error:
            raise InputError(f"Line {number}: {error}") from error
        if line.count("[") + line.count("{") > config.MAX_NESTING:
            _check_depth(values)
        for value in values:
            yield number, value


def _check_depth(level: list[Any]) -> None:
    for _ in range(config.MAX_NESTING):
        inner = (v.values() if isinstance(v, dict) else v for v in level if isinstance(v, dict | list))
        level = [value for values in inner for value in values if isinstance(value, dict | list)]
    if level:
        raise too_deep()
