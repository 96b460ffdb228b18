"""Where the column names are, and what stands above them."""

from __future__ import annotations

from collections import Counter

from ..pairs.export_format import unique_names
from ..pairs.pair_set import Note
from . import names
from .grid import HEADER_ROWS, Grid
from .values import is_label_word, is_missing, is_sentence, is_value, key, number, share
from .wording import counted, quoted

_BELOW = 50


def is_named_header(cells: list[str]) -> bool:
    """Whether a row of two or more cells holds well-known column names."""
    filled = [cell for cell in cells if cell]
    if not 2 <= len(filled) <= 1_000 or any(len(cell) > 100 for cell in filled):
        return False
    if any(key(cells[a]) not in ("a", "left", "first") for a, _ in names.pairs_in(cells)):
        return not any(map(is_value, filled[2:])) or not any(number(cell) is not None for cell in filled[:3])
    known = [cell for cell in filled if key(cell) in names.KNOWN and not is_label_word(cell)]
    return not any(map(is_value, filled)) and (
        len(known) >= 2 or (bool(known) and all(map(_is_name, filled)))
    )


def split_header(grid: Grid, wanted: bool | None, given: list[str]) -> None:
    """Move the header from the rows to `grid.names`. `given` are column names that the user typed."""
    if grid.names is not None:
        return
    start = _first_full_row(grid)
    found = None if wanted is False else _find_header(grid.rows, start, given)
    if found is None and wanted and grid.rows:
        found = start
    top = start if found is None else found
    for line, row in zip(grid.lines[:top], grid.rows, strict=False):
        grid.notes.append(Note(line, f"{quoted(row[0] or row[-1])} stands above the table", skipped=True))
    header = [] if found is None else grid.rows[found]
    if found is None:
        grid.understood.append("There is no header row.")
    elif found or not is_named_header(header):
        grid.understood.append(f"The header is {grid.unit} {grid.lines[found]}.")
    del grid.rows[: top + bool(header)], grid.lines[: top + bool(header)]
    grid.has_header = bool(header)
    width = max([len(header), *map(len, grid.rows)])
    grid.names = unique_names(header + [""] * (width - len(header)))
    if len(header) > 1:
        _check_against_header(grid, header)


def _filled(row: list[str]) -> int:
    return sum(map(bool, row))


def _is_name(cell: str) -> bool:
    return len(cell) <= 30 and " " not in cell and cell[-1] not in ".?!。" and not is_sentence(cell)


def _first_full_row(grid: Grid) -> int:
    """The first row that is not a title or a comment."""
    counts = Counter(map(_filled, grid.rows[: HEADER_ROWS + _BELOW]))
    usual = max((count for count in counts if count > 1), key=lambda n: (counts[n], n), default=1)
    if counts[1] > 4 and counts[1] > counts.total() / 2:
        return 0
    for index, row in enumerate(grid.rows[:-1][:HEADER_ROWS]):
        set_apart = row[0].startswith("#") or grid.lines[index + 1] > grid.lines[index] + 1
        if _filled(row) >= usual:
            return index
        following, *below = grid.rows[index + 1 : index + _BELOW]
        if _filled(row) > 1 and not set_apart and not _differs_from_rest(following, below):
            return index
    return len(grid.rows) - 1 if 1 < len(grid.rows) <= HEADER_ROWS else 0


def _find_header(rows: list[list[str]], start: int, given: list[str]) -> int | None:
    typed = {key(name) for name in given}
    for index, row in enumerate(rows[:HEADER_ROWS]):
        if typed and typed <= set(map(key, row)):
            return index
        # Below rows that are plainly data, a row of likely names is data too.
        if is_named_header(row) and (index <= start or _names_a_pair(row, rows[start:index])):
            return index
    if not rows:
        return None
    return start if _differs_from_rest(rows[start], rows[start + 1 : start + _BELOW]) else None


def _names_a_pair(row: list[str], above: list[list[str]]) -> bool:
    return all(_filled(other) < _filled(row) for other in above) or any(
        not is_label_word(row[b]) and key(row[a]) not in names.TEXT for a, b in names.pairs_in(row)
    )


def _differs_from_rest(row: list[str], below: list[list[str]]) -> bool:
    """Whether a first row with no well-known names is a header all the same."""
    filled = [cell for cell in row if cell]
    if len(filled) == 1 and all(_filled(other) == 1 for other in below):
        return key(filled[0]) in names.TEXT_NAMES or (_is_name(filled[0]) and _are_sentences(below, -1))
    if len(filled) > 1 and filled == [str(n) for n in range(len(filled))]:
        return True  # What pandas writes for unnamed columns.
    if any(number(cell) is not None or len(cell) > 60 or cell[-1] in ".?!。" for cell in filled):
        return False
    for index, cell in enumerate(row):
        values = [other[index] for other in below if index < len(other) and not is_missing(other[index])]
        if share(values, is_value) > 0.8 and not is_missing(cell):
            if not is_value(cell):
                return True
            if is_label_word(values[0]):
                return False
    if [key(cell) for cell in filled[:2]] in (["a", "b"], ["left", "right"], ["first", "second"]):
        return any(len(cell) > 1 for other in below for cell in other[:2])
    if len(filled) > 1 and all(map(_names_a_text, filled)):
        return True
    return all(map(_is_name, filled)) and any(_are_sentences(below, index) for index in range(len(row)))


def _names_a_text(cell: str) -> bool:
    """Such as Original text, or Rewritten sentence."""
    words = cell.casefold().split()
    return len(words) <= 3 and not {"text", "sentence", "question", "query"}.isdisjoint(words)


def _are_sentences(rows: list[list[str]], index: int) -> bool:
    return share([row[index] for row in rows if index < len(row)], is_sentence) > 0.9


def _check_against_header(grid: Grid, header: list[str]) -> None:
    if header in grid.rows and not grid.exported:
        repeats = [line for line, row in zip(grid.lines, grid.rows, strict=True) if row == header]
        grid.notes += [Note(line, "it repeats the header", skipped=True) for line in repeats]
        grid.keep([row != header for row in grid.rows])
    long = [(line, row) for line, row in zip(grid.lines, grid.rows, strict=True) if len(row) > len(header)]
    if len(long) == len(grid.rows) and all(
        len(row) == len(header) + 1 and row[0].isdigit() for _, row in long
    ):
        grid.names = unique_names(["", *header])  # R writes row numbers with no name above them.
        return
    notes = [_judge_long_row(line, row, header) for line, row in long]
    grid.notes += notes
    if shifted := {note.line for note in notes if note.skipped}:
        grid.keep([line not in shifted for line in grid.lines])


def _judge_long_row(line: int, row: list[str], header: list[str]) -> Note:
    """Extra cells are harmless, unless an unquoted separator has split a grade or a text."""
    last, *extra = row[len(header) - 1 :]
    if key(header[-1]) in names.GRADE and len(extra) == 1 and last.isdecimal() and extra[0].isdecimal():
        row[-2:] = [f"{last}.{extra[0]}"]
        return Note(line, f"{quoted(last)} and {quoted(extra[0])} were read as one number, {row[-1]}")
    message = f"{counted(len(extra), 'cell')} more than the header has"
    if (
        key(header[-1]) in names.LABEL + names.GRADE
        and is_value(extra[-1])
        and not (is_value(last) or is_missing(last))
    ):
        return Note(line, f"{message}. Put quotes around a text that holds the separator", skipped=True)
    return Note(line, f"{message}, ending in {quoted(extra[-1])}")
