"""What is said about the user's input."""

from collections.abc import Callable, Iterable
from dataclasses import replace

import pandas as pd

from ..errors import name_options
from ..pairs.pair_set import Note, PairSet


def notes_table(notes: Iterable[Note], name: Callable[[str], str | None] = str) -> pd.DataFrame:
    """A row for each skipped or doubtful line. `name` words the options that a note points to."""
    rows = [(n.line, "skipped" if n.skipped else "kept", name_options(n.message, name)) for n in notes]
    return pd.DataFrame(rows, columns=["line", "row", "why"], dtype=object)


def sampled(data: PairSet, size: int) -> PairSet:
    """At most `size` of the pairs. If some are left out, the last sentence of `understood` says so."""
    if len(data) <= size:
        return data
    said = f"A random sample of {size:,} of the {len(data):,} pairs is used."
    return replace(data.sample(size), understood=(*data.understood, said))
