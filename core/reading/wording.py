"""Pieces of the sentences that the reader says."""

from collections.abc import Iterable


def quoted(value: str) -> str:
    """Return a value from the file in quotation marks, short and printable."""
    short = value if len(value) <= 40 else value[:39] + "…"
    return "“" + "".join(char if char.isprintable() else " " for char in short) + "”"


def listed(items: Iterable[str], most: int = 8) -> str:
    """Return the items as "a, b and c", with those past `most` only counted."""
    shown = list(items)
    if len(shown) > most:
        shown[most:] = [f"{len(shown) - most:,} more"]
    return " and ".join([", ".join(shown[:-1]), shown[-1]]) if len(shown) > 1 else "".join(shown)


def counted(count: int, noun: str) -> str:
    """Return the count and its noun, as in "1 row" or "2 rows"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
