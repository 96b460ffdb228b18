"""Score tables for a page."""

from collections.abc import Hashable

import pandas as pd

from core.analyses.judged import Judged
from core.models.registry import ModelSpec
from core.pairs.pair_set import PairSet
from core.pairs.suites import SUITES
from core.scoring.table import score_table

from .work import attempt


def scored(data: PairSet, spec: ModelSpec, *, unasked: bool = True) -> tuple[pd.DataFrame, Judged] | None:
    def work() -> tuple[pd.DataFrame, Judged]:
        rows = score_table(data, [spec])
        return rows, Judged(data, rows["score"].to_numpy())

    subject = "" if data.name in SUITES or data.name == "bundled" else data.name
    return attempt(spec, data.digest, work, unasked=unasked, subject=subject)


class Results:
    """Several models' scores on one set of pairs. Models without a result are left out."""

    def __init__(self, data: PairSet) -> None:
        self.data = data
        self._tried: set[str] = set()
        self.specs: dict[str, ModelSpec] = {}
        self.tables: dict[str, pd.DataFrame] = {}
        self.judged: dict[str, Judged] = {}

    def add(self, *specs: ModelSpec, unasked: bool = True) -> "Results":
        for spec in specs:
            if spec.name in self._tried:
                continue
            self._tried.add(spec.name)
            if found := scored(self.data, spec, unasked=unasked):
                self.specs[spec.name] = spec
                self.tables[spec.name], self.judged[spec.name] = found
        return self

    @property
    def key(self) -> Hashable:
        """For remembering what is computed from these results."""
        return tuple(self.judged.values())

    def table(self) -> pd.DataFrame:
        return pd.concat(self.tables.values(), ignore_index=True)
