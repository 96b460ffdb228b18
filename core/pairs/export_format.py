"""The version mark of swaplens exports, and the escaping that writer and reader share."""

import re
from collections import Counter

from ..errors import InputError

MARK = "swaplens_format"
VERSION = 1
SURROGATE = re.compile(r"[\ud800-\udfff]")

# Spreadsheets run a cell that starts with one of these. The apostrophe makes escaping reversible.
_RUNS = re.compile(r"[\t\r\n]|[\s\x00-\x1f\ufeff]*[=+\-@'＝＋－＠]")
# xlsx spells what XML cannot hold as _x0001_, and an underscore that would look like that as _x005F_.
_NOT_XML = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")


def check_version(value: str) -> None:
    """Refuse a mark that is no version, or that a later release wrote."""
    if not (found := re.fullmatch(r"([1-9]\d{0,5})(?:[.,]0*)?", value.strip())):
        raise InputError(f"{MARK} should hold a version number, but holds {value[:40]!r}.")
    if (version := int(found[1])) > VERSION:
        raise InputError(
            f"This file was written by a newer swaplens (format {version}; this one reads {VERSION})."
            " Upgrade swaplens to read it."
        )


def could_run(text: str) -> bool:
    """Return whether a spreadsheet could take the text for a formula."""
    return _RUNS.match(text) is not None


def escape_formula(text: str) -> str:
    """Return the text, behind an apostrophe if a spreadsheet could run it."""
    return "'" + text if could_run(text) else text


def unescape_formula(text: str) -> str:
    """Return the text without the apostrophe that `escape_formula` added."""
    return text[1:].strip() if text.startswith("'") and could_run(text[1:]) else text


def escape_xlsx(text: str) -> str:
    """Return the text with the characters that XML cannot hold spelt as xlsx spells them."""
    return _NOT_XML.sub(lambda match: f"_x{ord(match[0]):04X}_", text)


def unique_names(header: list[str]) -> list[str]:
    """Return column names with none empty and none twice."""
    seen: Counter[str] = Counter()
    result = []
    for position, cell in enumerate(header, 1):
        name = " ".join(cell.encode(errors="replace").decode().split()) or f"column {position}"
        seen[name] += 1
        result.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return result
