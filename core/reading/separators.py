"""Which character separates the columns."""

from __future__ import annotations

import re
from collections import Counter

from ..errors import InputError
from . import names
from .grid import HEADER_ROWS
from .header import is_named_header
from .splitting import NO_SEPARATOR, records
from .wording import quoted

SEPARATORS = {"\t": "tab", ";": "semicolon", "|": "pipe", ",": "comma"}  # Rarest in prose first.
_ALIASES = {name: char for char, name in SEPARATORS.items()} | {"\\t": "\t", "space": " "}
_SAMPLE_LINES = 300
_SAMPLE_CHARS = 100_000


def parse_separator(given: str) -> str:
    separator = _ALIASES.get(given.lower(), given)
    if len(separator) != 1 or separator in '"\r\n':
        raise InputError(
            f"{quoted(given)} cannot be the separator (--delimiter). Give one character, or tab, comma,"
            " semicolon or pipe."
        )
    return separator


def declared_separator(lines: list[str]) -> str | None:
    """Excel's first line, sep=;"""
    match = re.fullmatch(r'"?sep=([^"\r\n])"?[,;\s]*', lines[0], re.IGNORECASE)
    return match[1] if match else None


def header_separator(lines: list[str]) -> str | None:
    """The separator that splits one of the first lines into well-known column names."""
    for line in [line for line in _sample(lines) if line.strip()][:HEADER_ROWS]:
        splits = {separator: next(records([line], separator)).cells for separator in SEPARATORS}
        named = [separator for separator, cells in splits.items() if is_named_header(cells)]
        if named:
            return max(named, key=lambda separator: len(splits[separator]))
    return None


def regular_separator(lines: list[str], *, trust_prose: bool) -> str:
    """The separator that gives most rows the same width.

    A comma or semicolon that is always followed by a space is probably prose. It counts with `trust_prose`.
    """
    sample = _sample(lines)
    if names.is_one_of(sample[0].strip(), names.TEXT) and not trust_prose:
        return NO_SEPARATOR
    best, best_score = NO_SEPARATOR, 0.0
    for separator in SEPARATORS:
        rows = [row for row in records(sample, separator) if any(row.cells)]
        widths = Counter(len(row.cells) for row in rows if len(row.cells) > 1)
        if not widths:
            continue
        score = (widths.total() + max(widths.values())) / 2 / len(rows)
        if score < 0.4 or (score <= 0.6 and not trust_prose):
            continue
        tight = re.compile(re.escape(separator) + r"(?! |\d{3}\b)|\"" + re.escape(separator))
        if separator in ",;" and sum(bool(tight.search(line)) for line in sample) < widths.total() / 2:
            score *= 0.5 if trust_prose and score > 0.7 else 0
        score *= 1 - sum(not row.clean for row in rows) / len(rows) / 4
        score *= 1.3 if separator == "\t" else 1
        if score > best_score * 1.05:
            best, best_score = separator, score
    return best


def _sample(lines: list[str]) -> list[str]:
    return [line[:_SAMPLE_CHARS] for line in lines[:_SAMPLE_LINES]]
