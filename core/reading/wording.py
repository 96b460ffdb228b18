"""Pieces of the sentences that the reader says."""

from collections.abc import Iterable


def quoted(value: str, width: int = 40) -> str:
    """A value from the file, short and printable."""
    short = value if len(value) <= width else value[: width - 1] + "…"
    return "“" + "".join(char if char.isprintable() else " " for char in short) + "”"


def listed(items: Iterable[str], most: int = 8) -> str:
    shown = list(items)
    if len(shown) > most:
        shown[most:] = [f"{len(shown) - most:,} more"]
    return " and ".join([", ".join(shown[:-1]), shown[-1]]) if len(shown) > 1 else "".join(shown)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def megabytes(size: int) -> str:
    return f"{size / 2**20:,.0f} MB"
