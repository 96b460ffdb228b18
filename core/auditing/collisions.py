"""Pairs of distinct texts that a model would treat as the same, and which of them are suspect."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from ..analyses.stats import Array
from ..errors import InputError
from ..models.registry import ModelSpec
from ..scoring.methods import embedder
from .literals import CONFLICT, DETAIL, SAME
from .neighbours import neighbours
from .verifying import Check, describe, verify_pairs

NEIGHBOURS = 5
BUDGET = 2000
MOST_LISTED = 20_000
_SEARCH_FLOOR = 0.8
"""One search at this cosine serves every threshold above it."""
ROUNDING = 5e-7
STANDINGS = {CONFLICT: "conflicts", None: "not verified", DETAIL: "differs in a detail", SAME: "same"}
"""Each verdict in words, in the order in which pairs are listed."""
UNVERIFIED = {
    "language": "in a language that the verifier does not know",
    "characters": "with characters that the verifier has no token for",
    "length": "too long for the verifier",
    "not read": "not read, for lack of a verifier or of budget",
}


@dataclass(frozen=True, eq=False)
class Collisions:
    texts: int
    distinct: int
    threshold: float
    cap: int
    capped: int
    """How many texts have more neighbours than `cap`."""
    found: int
    rows: pd.DataFrame
    """In the order of STANDINGS. `verdict` and `suspect` are None for a pair that was not verified."""
    closest: Array
    """Each distinct text's highest cosine with another, or minus infinity if that is below the search."""
    verified: bool = False
    """Whether a verifier has had its turn."""

    @property
    def suspects(self) -> pd.DataFrame:
        return self.rows[self.rows["verdict"] == CONFLICT]

    @property
    def unverified(self) -> int:
        return self.found - int(self.rows["verdict"].notna().sum())

    def count(self, verdict: str | None) -> int:
        return int((self.rows["verdict"] == verdict).sum()) if verdict else self.unverified

    def headline(self, model: str) -> str:
        if self.distinct < 2:
            return "There is only one distinct text, so nothing can collide."
        if not self.found:
            return f"At {self.threshold:g}, {model} matches no two of the {self.distinct:,} distinct texts."
        counts = {
            "in conflict": self.count(CONFLICT),
            "different in a detail": self.count(DETAIL),
            "the same": self.count(SAME),
            "not verified": self.unverified,
        }
        listed = ", ".join(f"{count:,} {what}" for what, count in counts.items() if count)
        return (
            f"At {self.threshold:g}, {model} matches {self.found:,} pair{'s' * (self.found > 1)} of the "
            f"{self.distinct:,} distinct texts: {listed}."
        )

    def remarks(self) -> list[str]:
        said = [f"Exact duplicates, counted and not listed: {self.texts - self.distinct:,}."]
        if self.capped:
            said.append(
                f"Only the {self.cap} nearest neighbours of a text are taken, and {self.capped:,} texts have "
                "more."
            )
        if self.found > len(self.rows):
            said.append(f"Only the {len(self.rows):,} closest pairs are listed.")
        why = self.rows["reason"].value_counts().to_dict()
        why["not read"] = why.get("not read", 0) + self.found - len(self.rows)
        if unverified := [
            f"{why[reason]:,} {words}" for reason, words in UNVERIFIED.items() if why.get(reason)
        ]:
            said.append(f"Not verified: {'; '.join(unverified)}.")
        return said


def _with_checks(rows: pd.DataFrame, checks: Sequence[Check]) -> pd.DataFrame:
    return rows.assign(
        verdict=pd.Series([check.verdict for check in checks], rows.index, dtype=object),
        suspect=pd.Series([c.verdict and c.verdict == CONFLICT for c in checks], rows.index, dtype=object),
        reason=pd.Series([check.reason for check in checks], rows.index, dtype=object),
        entailment=np.array([check.entailment for check in checks], dtype=float),
        contradiction=np.array([check.contradiction for check in checks], dtype=float),
    )


def _by_standing(rows: pd.DataFrame) -> pd.DataFrame:
    standing = [list(STANDINGS).index(verdict) for verdict in rows["verdict"]]
    return rows.iloc[np.argsort(standing, kind="stable")].reset_index(drop=True)


def _riskiest_first(rows: pd.DataFrame) -> pd.DataFrame:
    """A named difference is riskier than a rewording. The kinds take turns, so none starves the others."""
    turn = rows.groupby("difference").cumcount()
    return rows.iloc[np.lexsort((-rows["score"], turn, rows["difference"] == "other"))]


def collide(spec: ModelSpec, texts: Sequence[str], threshold: float, cap: int = NEIGHBOURS) -> Collisions:
    """With no verifier yet. Pairs that differ only in spelling, such as 4 and four, are already the same."""
    embedder(spec)
    if not 0 <= threshold <= 1:
        raise InputError(f"The threshold is a cosine from 0 to 1, not {threshold:g}.")
    distinct = list(dict.fromkeys(texts))
    best = neighbours(spec, distinct, cap + 1, min(threshold, _SEARCH_FLOOR) - ROUNDING)
    close = best["score"] >= threshold - ROUNDING
    text, place = np.nonzero(close[:, :cap])
    ends = np.sort(np.column_stack([text, best["index"][text, place]]), axis=1)
    ends, first = np.unique(ends, axis=0, return_index=True)
    scores = best["score"][text, place][first].astype(float).round(6).clip(max=1)
    listed = np.argsort(-scores, kind="stable")[:MOST_LISTED]
    pairs = [(distinct[a], distinct[b]) for a, b in ends[listed]]
    described = [describe(pair) for pair in pairs]
    rows = pd.DataFrame(pairs, columns=["text_a", "text_b"], dtype=object).assign(
        score=scores[listed], difference=pd.Series([name for name, _ in described], dtype=object)
    )
    rows = _by_standing(_riskiest_first(_with_checks(rows, [check for _, check in described])))
    capped = int(close[:, cap].sum())
    return Collisions(len(texts), len(distinct), threshold, cap, capped, len(ends), rows, best["score"][:, 0])


def verify(found: Collisions, verifier: ModelSpec, budget: int = BUDGET) -> Collisions:
    """Give a verdict on the `budget` riskiest pairs."""
    chosen = found.rows[found.rows["verdict"].isna()].head(budget)
    checks = verify_pairs(list(zip(chosen["text_a"], chosen["text_b"], strict=True)), verifier)
    rows = pd.concat([_with_checks(chosen, checks), found.rows.drop(chosen.index)])
    return replace(found, rows=_by_standing(rows), verified=True)
