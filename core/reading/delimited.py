"""CSV, TSV and their relatives."""

import csv
import re
from copy import copy
from functools import partial
from itertools import islice, tee
from statistics import mode

from .. import config
from ..errors import InputError
from ..pairs.export_format import unescape_formula
from .files import head, lines_of
from .grid import HEADER_ROWS, Grid, check_limit
from .names import QUERY, TEXT, is_header
from .values import is_value, share

_ALIASES = {"tab": "\t", "\\t": "\t", "semicolon": ";", "pipe": "|", "comma": ",", "space": " "}
_ONE_COLUMN = "\x1f"
# In prose, a space and a word follow a comma or semicolon.
_BETWEEN_CELLS = {"\t": "\t", ";": r";(?! +\S)", "|": r"\|", ",": r",(?! +\S|(?<=\d,)\d{3}\b)"}
_DECLARED = re.compile(r'(?i)\A"?sep=([^"\r\n])"?[,; \t]*(?=[\r\n])')
_MARKDOWN_RULE = re.compile(r"(?m)^[|: ]*-[-: ]*\|[-|: ]*(?=\r?$)")
_QUOTED_CELL = re.compile(r'"(?<![^\t\r\n]")(?:[^"]++|"")*+"(?![^\t\r\n])')

csv.field_size_limit(max(csv.field_size_limit(), config.MAX_FILE_BYTES))


def stated_separator(text: str) -> str | None:
    """Return the separator that Excel's sep= line gives, or that stands between well-known column names."""
    if declared := _DECLARED.match(text):
        return declared[1]
    lines = head(text)[:HEADER_ROWS]
    return next((char for line in lines for char in _BETWEEN_CELLS if is_header(_split(line, char))), None)


def _sniff(text: str, prose: bool) -> str:
    """CleverCSV's choice among the separators that most lines have."""
    lines = head(re.sub(r'"[^"\t]*"', "x", sample := "".join(head(text)).replace("\0", "")))
    patterns = {char: re.compile(rule if prose else re.escape(char)) for char, rule in _BETWEEN_CELLS.items()}
    likely = [char for char, pattern in patterns.items() if share(lines, pattern.search) > 0.5]
    if not likely or (prose and "".join(lines[:1]).strip().lower() in QUERY + TEXT):  # A lone name.
        return _ONE_COLUMN
    if len(likely) == 1:
        return likely[0]
    from clevercsv import Detector

    return getattr(Detector().detect(sample[:20_000], likely), "delimiter", None) or ""


def read_delimited(text: str, grid: Grid, given: str | None, *, prose: bool) -> None:
    """Add the rows to the grid. With `prose`, a comma before a space is not taken for the separator."""
    separator = _ALIASES.get(given.lower(), given) if given else stated_separator(text) or _sniff(text, prose)
    if len(separator) != 1 or separator in '"\r\n':
        raise InputError("It is not clear what separates the cells. Give one character.", "delimiter")
    grid.say("Read as one column." if separator == _ONE_COLUMN else f"Read as cells between {separator!r}.")
    text = _DECLARED.sub("", _MARKDOWN_RULE.sub("", text) if separator == "|" else text)
    rest, wrapped = _QUOTED_CELL.subn("", text) if separator == "\t" else ("", 0)
    quote = None if rest.count('"') > 2 * wrapped else '"'  # In many TSV files, a quote is just a character.
    rows_of = partial(csv.reader, delimiter=separator, quotechar=quote, skipinitialspace=separator != " ")
    top = [_split(line, separator) for line in head(text)] or [[]]
    width = len(next(filter(is_header, top), [])) or mode(map(len, top))
    lines, ahead = tee(lines_of(text))
    reader, number, wasted = rows_of(ahead, strict=True), 1, 0
    for line in lines:  # A row that breaks the rules is split alone, so that it swallows no others.
        before = reader.line_num
        try:
            cells, broken = [cell.strip() for cell in next(reader)], False
        except csv.Error:
            cells, broken = [], True
        if (span := reader.line_num - before) > 1 and width > 1 and not (broken or grid.exported):
            apart = [_split(own, separator) for own in [line, *islice(copy(lines), span - 1)] if own.strip()]
            if all(len(row) >= width for row in apart):
                broken = len(cells) != width or all(is_value(row[-1]) for row in apart)
                grid.note(number, "a quotation mark is not closed on this line")
        elif len(cells) != width and not broken and (any(cells[width:]) or separator == "\t"):
            broken = len(_split(line, separator)) == width
        if broken:
            grid.note(number, "its quotes or commas break the CSV rules, so check its texts")
            check_limit(wasted := wasted + span, 10**6, "The text in unclosed quotes", "lines")
            cells, span, reader = _split(line, separator), 1, rows_of(copy(lines), strict=True)
        grid.add(number, list(map(unescape_formula, cells)) if grid.exported else cells)
        number += 1 if span == 1 else 1 + len(list(islice(lines, span - 1)))


def _split(line: str, separator: str) -> list[str]:
    """One line's cells, without the quotes around them and with every other quote kept."""
    cells = re.split(_BETWEEN_CELLS.get(separator, re.escape(separator)), line)
    cells = [cell.strip() for cell in (cells if len(cells) > 1 else line.split(separator))]
    return [re.sub(r'["\\]"', '"', c[1:-1]).strip() if re.fullmatch('".*"', c) else c for c in cells]
