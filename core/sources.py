"""Pairs from wherever a caller has them."""

import os
from collections.abc import Iterable
from typing import Any

from .pairs import PairSet
from .reading import ReadOptions, pairs_from_records
from .reading import read_pairs as read_file
from .suites import SUITES, load_suite

PairSource = PairSet | str | os.PathLike[str] | Iterable[Any]


def read_pairs(source: PairSource, options: ReadOptions | None = None) -> PairSet:
    """Read a bundled suite by name, a file, a DataFrame, or a list of (a, b[, label[, category]]).

    The result's `understood` says how it was read, and its `notes` name each skipped or doubtful row.
    """
    if isinstance(source, PairSet):
        return source
    if isinstance(source, str) and source in SUITES:
        return load_suite(source)
    if isinstance(source, str | bytes | os.PathLike):
        return read_file(source, options)
    return pairs_from_records(source, options)
