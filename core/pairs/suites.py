"""The bundled pair suites. data/README.md says who wrote what."""

import csv
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, reduce

from ..config import DATA
from ..errors import InputError
from .pair_set import DIFFERENT, SAME, PairSet

SUITES = ("roles", "paper", "swaps")

# A column of roles.csv, and the category and label of its pair with the anchor.
_VARIANTS = {
    "swap": ("swap", DIFFERENT),
    "reorder": ("reordering", SAME),
    "converse": ("converse", SAME),
    "converse_swap": ("converse_swap", DIFFERENT),
    "paraphrase": ("paraphrase", SAME),
    "unrelated": ("unrelated", DIFFERENT),
}


def bundled_rows(path: str) -> list[dict[str, str]]:
    """The rows of a CSV file under data/."""
    with (DATA / path).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def _role_pairs() -> Iterator[dict[str, str]]:
    for row in bundled_rows("suites/roles.csv"):
        for column, (category, label) in _VARIANTS.items():
            texts = {"text_a": row["anchor"], "text_b": row[column]}
            yield {**texts, "category": category, "label": label, "family": row["family"]}
    for row in bundled_rows("suites/symmetric.csv"):
        yield {**row, "category": "symmetric", "label": SAME}


@cache
def load_suite(name: str) -> PairSet:
    """One of SUITES."""
    if name not in SUITES:
        raise InputError(f"There is no bundled suite called {name!r}. They are: {', '.join(SUITES)}.")
    return PairSet.from_rows(name, _role_pairs() if name == "roles" else bundled_rows(f"suites/{name}.csv"))


@cache
def all_suites() -> PairSet:
    """The pairs of every suite, as one set."""
    first, *others = map(load_suite, SUITES)
    return replace(reduce(PairSet.plus, others, first), name="bundled")


@cache
def example_texts() -> tuple[str, ...]:
    """A help desk's query log, for the audit."""
    return tuple((DATA / "audit" / "example.txt").read_text(encoding="utf-8").splitlines())


@cache
def bundled_texts() -> frozenset[str]:
    """Every text of the suites and of the example log."""
    return frozenset([*(text for pair in all_suites().pairs for text in pair), *example_texts()])
