"""Minimal edits of the user's own sentences, whose right answer is known."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd

from ..analyses.judged import Judged, estimate_columns
from ..analyses.stats import SEED, Estimate, percent
from ..edits import KINDS, edits_of
from ..pairs.pair_set import DIFFERENT, SAME, PairSet

MOST_READ = 3000
EDITS_A_KIND = 25
_LONGEST = 1000


@dataclass(frozen=True, eq=False)
class Edits:
    pairs: PairSet
    """At most EDITS_A_KIND of each kind, so that the common kinds do not drown the rare ones."""
    read: int
    edited: int
    coverage: Counter[str]

    @property
    def remark(self) -> str:
        return (
            "Edits are made by rule, in English only, and none is offered where a rule is unsure: "
            f"{self.edited:,} of {self.read:,} texts ({percent(self.edited / self.read)}) got one."
        )


def make_edits(texts: Sequence[str]) -> Edits:
    distinct = list(dict.fromkeys(texts))
    read = random.Random(SEED).sample(distinct, min(MOST_READ, len(distinct)))
    rows, edited, coverage = [], 0, Counter[str]()
    for text in read:
        edits = edits_of(text) if len(text) <= _LONGEST else []
        edited += bool(edits)
        for edit in edits:
            coverage[edit.kind] += 1
            if coverage[edit.kind] <= EDITS_A_KIND:
                label = SAME if edit.keeps_meaning else DIFFERENT
                rows.append({"text_a": text, "text_b": edit.text, "category": edit.kind, "label": label})
    return Edits(PairSet.from_rows("the edits", rows), len(read), edited, coverage)


def by_kind(edits: Edits, judged: Judged, threshold: float) -> pd.DataFrame:
    rows = []
    for kind, name in KINDS.items():
        among = judged.of(kind)
        if wrong := judged.false_matches(threshold, among) or judged.missed_matches(threshold, among):
            meaning = "changed" if judged.different[among].any() else "kept"
            share = edits.coverage[kind] / edits.read
            rows.append(
                {"edit": name, "meaning": meaning, **estimate_columns("wrong", wrong), "coverage": share}
            )
    return pd.DataFrame(rows)


def error_rate(row: Any) -> Estimate:
    """Of a row of `by_kind`."""
    return Estimate(row.wrong, row.wrong_low, row.wrong_high, row.wrong_n)


def headline(judged: Judged, threshold: float) -> str:
    false, missed = judged.false_matches(threshold), judged.missed_matches(threshold)
    parts = [
        false and f"lets through {false.as_percent()} of the edits that change the meaning",
        missed and f"drops {missed.as_percent()} of those that keep it",
    ]
    if not (false or missed):
        return "No edit could be made of these texts, so there is no stress test."
    return f"A threshold of {threshold:g} {' and '.join(part for part in parts if isinstance(part, str))}."
