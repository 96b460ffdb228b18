"""The version mark of swaplens exports, and the escaping that writer and reader share."""

import re

from ..errors import InputError
from .values import number
from .wording import quoted

MARK = "swaplens_format"
VERSION = 1

# Spreadsheets run a cell that starts with one of these. The apostrophe makes escaping reversible.
_RUNS = re.compile(r"[\t\r\n]|[\s\x00-\x1f\ufeff]*[=+\-@'＝＋－＠]")
# xlsx spells what XML cannot hold as _x0001_, and an underscore that would look like that as _x005F_.
_NOT_XML = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")
_SPELLED = re.compile(r"_x(00[01][0-9A-Fa-f]|005[Ff]|FFF[EF])_")


def check_version(value: str) -> None:
    version = number(value)
    if version is None or version < 1:
        raise InputError(f"{MARK} should hold a version number, but holds {quoted(value)}.")
    if version > VERSION:
        raise InputError(
            f"This file was written by a newer swaplens (format {version:g}; this one reads {VERSION})."
            " Upgrade swaplens to read it."
        )


def could_run(text: str) -> bool:
    return _RUNS.match(text) is not None


def escape_formula(text: str) -> str:
    return "'" + text if could_run(text) else text


def unescape_formula(text: str) -> str:
    return text[1:].strip() if text.startswith("'") and could_run(text[1:]) else text


def escape_xlsx(text: str) -> str:
    return _NOT_XML.sub(lambda match: f"_x{ord(match[0]):04X}_", text)


def unescape_xlsx(text: str) -> str:
    return _SPELLED.sub(lambda match: chr(int(match[1], 16)), text) if "_x" in text else text
