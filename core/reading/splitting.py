"""Lines to cells, for a known separator. One stray quote never swallows the rows after it."""

from __future__ import annotations

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass

from .. import config

NO_SEPARATOR = "\x1f"  # Stands in for the separator of a file with one column.

# The csv module's own limit is lower than a file may need, and is shared by the whole process.
csv.field_size_limit(max(csv.field_size_limit(), config.MAX_FILE_BYTES))


@dataclass(slots=True)
class Record:
    """`span` counts its physical lines, and `clean` says that its quotes follow the CSV rules."""

    line: int
    cells: list[str]
    span: int = 1
    clean: bool = True


def literal(line: str, separator: str) -> list[str]:
    return [cell.strip() for cell in line.split(separator)]


def forgiving(line: str, separator: str, splits: str | None = None) -> list[str]:
    """Split one line, unwrapping the cells that are properly quoted and keeping every other quote."""
    boundary = re.compile(splits or re.escape(separator))
    wrapped = re.compile(
        rf' *"((?:[^"\\]|\\"(?! *(?:{boundary.pattern}|$))|\\|"")*+)" *(?={boundary.pattern}|$)'
    )
    line, cells, start = line.rstrip("\r\n"), [], 0
    while True:
        match = wrapped.match(line, start)
        end = boundary.search(line, match.end() if match else start)
        if match:
            cells.append(re.sub(r'["\\]"', '"', match[1]).strip())
        else:
            cells.append(line[start : end.start() if end else None].strip())
        if not end:
            return cells
        start = end.end()


def records(lines: list[str], separator: str) -> Iterator[Record]:
    """By the CSV rules where a row follows them, and by itself where it does not."""
    index = wasted = 0
    while index < len(lines):
        line = lines[index]
        if '"' not in line:
            record = Record(index + 1, literal(line, separator))
        else:
            # Once failed looks ahead have cost more than the file itself, each line is taken alone.
            stop = len(lines) if wasted <= 2 * len(lines) else index + 1
            ahead = map(lines.__getitem__, range(index, stop))
            reader = csv.reader(ahead, delimiter=separator, strict=True, skipinitialspace=separator != " ")
            try:
                record = Record(index + 1, [cell.strip() for cell in next(reader)], reader.line_num)
            except csv.Error:
                wasted += reader.line_num
                record = Record(index + 1, forgiving(line, separator), clean=False)
        yield record
        index += record.span
