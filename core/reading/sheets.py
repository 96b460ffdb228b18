"""Choosing among the tables of one file: the sheets of a workbook, or the lists in a JSON object."""

from ..errors import InputError
from .grid import Grid
from .wording import listed, quoted


def named_sheet(sheets: list[str], given: str) -> str:
    if given in sheets:
        return given
    for number, name in enumerate(sheets, 1):
        if given.strip().casefold() in (name.strip().casefold(), str(number)):
            return name
    raise InputError(
        f"There is no sheet {quoted(given)} (--sheet). The file has {listed(map(quoted, sheets))}."
    )


def say_which(grid: Grid, chosen: str, sheets: list[str], noun: str) -> None:
    if others := [quoted(name) for name in sheets if name != chosen]:
        grid.understood.append(
            f"Only the {noun} {quoted(chosen)} was read. For {listed(others)}, choose the sheet (--sheet)."
        )
