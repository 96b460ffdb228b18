"""The bundled pair suites. data/README.md says who wrote what."""

import csv
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, reduce

from ..config import DATA
from ..errors import InputError
from .pair_set import DIFFERENT, SAME, PairSet

ENGLISH_SUITES = ("roles", "paper", "swaps")
SUITES = (*ENGLISH_SUITES, "languages")

# A column of a file of families, and the category and label of its pair with the anchor.
_VARIANTS = {
    "swap": ("swap", DIFFERENT),
    "reorder": ("reordering", SAME),
    "ending_swap": ("ending_swap", DIFFERENT),
    "converse": ("converse", SAME),
    "converse_swap": ("converse_swap", DIFFERENT),
    "paraphrase": ("paraphrase", SAME),
    "unrelated": ("unrelated", DIFFERENT),
}


def bundled_rows(path: str) -> list[dict[str, str]]:
    """The rows of a CSV file under data/."""
    with (DATA / path).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def _pairs(name: str) -> Iterator[dict[str, str]]:
    for row in bundled_rows(f"suites/{name}.csv"):
        if "anchor" not in row:
            yield row
        for column, (category, label) in _VARIANTS.items():
            if text := row.get(column):
                yield {
                    "text_a": row["anchor"],
                    "text_b": text,
                    "category": category,
                    "label": label,
                    "family": row["family"],
                }
    for row in bundled_rows("suites/symmetric.csv") if name == "roles" else ():
        yield {**row, "category": "symmetric", "label": SAME}


@cache
def load_suite(name: str) -> PairSet:
    """One of SUITES."""
    if name not in SUITES:
        raise InputError(f"There is no bundled suite called {name!r}. They are: {', '.join(SUITES)}.")
    return PairSet.from_rows(name, _pairs(name))


@cache
def all_suites() -> PairSet:
    """The pairs of the English suites, as one set."""
    first, *others = map(load_suite, ENGLISH_SUITES)
    return replace(reduce(PairSet.plus, others, first), name="bundled")


@cache
def example_texts() -> tuple[str, ...]:
    """A help desk's query log, for the audit."""
    return tuple((DATA / "audit" / "example.txt").read_text(encoding="utf-8").splitlines())


@cache
def bundled_texts() -> frozenset[str]:
    """Every text of the English suites and of the example log."""
    return frozenset([*(text for pair in all_suites().pairs for text in pair), *example_texts()])
