"""Pairs of distinct texts that a model would treat as the same, and which of them are suspect."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from ..analyses import stats
from ..edits import name_difference, same_when_normalised
from ..errors import InputError
from ..models.registry import ModelSpec
from ..scoring.methods import embedder, scorer
from .neighbours import neighbours

NEIGHBOURS = 5
BUDGET = 500
MOST_LISTED = 20_000
_SEARCH_FLOOR = 0.8
"""One search at this cosine serves every threshold above it."""
_ROUNDING = 5e-7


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
    """Suspects first. `suspect` is None for a pair that was not verified."""

    @property
    def suspects(self) -> pd.DataFrame:
        return self.rows[self.rows["suspect"].eq(True)]

    @property
    def unverified(self) -> int:
        return self.found - int(self.rows["suspect"].notna().sum())

    def headline(self, model: str) -> str:
        if self.distinct < 2:
            return "There is only one distinct text, so nothing can collide."
        opening = f"At {self.threshold:g}, {model} treats"
        if not self.found:
            return f"{opening} no two of the {self.distinct:,} distinct texts as the same."
        said = (
            f"{opening} {self.found:,} pair{'s' * (self.found > 1)} of the {self.distinct:,} distinct texts "
            "as the same"
        )
        share = stats.rate(self.rows["suspect"].dropna().to_numpy(dtype=bool))
        if share is None or self.rows["entailment"].isna().all():
            return f"{said}, of which {self.unverified:,} are not verified."
        rest = f"; {self.unverified:,} went unverified" if self.unverified else ""
        return f"{said}. The verifier suspects {len(self.suspects):,} of them, {share.as_percent()}{rest}."

    def remarks(self) -> list[str]:
        said = [f"Exact duplicates, counted and not listed: {self.texts - self.distinct:,}."]
        if self.capped:
            said.append(
                f"Only the {self.cap} nearest neighbours of a text are taken, and {self.capped:,} texts have "
                "more."
            )
        if self.found > len(self.rows):
            said.append(f"Only the {len(self.rows):,} closest pairs are listed.")
        return said


def _riskiest_first(rows: pd.DataFrame) -> pd.DataFrame:
    """A named difference is riskier than a rewording. The kinds take turns, so none starves the others."""
    turn = rows.groupby("difference").cumcount()
    return rows.iloc[np.lexsort((-rows["score"], turn, rows["difference"] == "other"))].reset_index(drop=True)


def collide(spec: ModelSpec, texts: Sequence[str], threshold: float, cap: int = NEIGHBOURS) -> Collisions:
    """With no verifier yet. Pairs that differ only in spelling, such as 4 and four, are already cleared."""
    embedder(spec)
    if not 0 <= threshold <= 1:
        raise InputError(f"The threshold is a cosine from 0 to 1, not {threshold:g}.")
    distinct = list(dict.fromkeys(texts))
    best = neighbours(spec, distinct, cap + 1, min(threshold, _SEARCH_FLOOR) - _ROUNDING)
    close = best["score"] >= threshold - _ROUNDING
    text, place = np.nonzero(close[:, :cap])
    ends = np.sort(np.column_stack([text, best["index"][text, place]]), axis=1)
    ends, first = np.unique(ends, axis=0, return_index=True)
    scores = best["score"][text, place][first].astype(float).round(6).clip(max=1)
    listed = np.argsort(-scores, kind="stable")[:MOST_LISTED]
    pairs = [(distinct[a], distinct[b]) for a, b in ends[listed]]
    rows = pd.DataFrame(pairs, columns=["text_a", "text_b"], dtype=object).assign(
        score=scores[listed],
        difference=pd.Series([name_difference(*pair) for pair in pairs], dtype=object),
        suspect=pd.Series([False if same_when_normalised(*pair) else None for pair in pairs], dtype=object),
        entailment=np.nan,
    )
    return Collisions(
        len(texts), len(distinct), threshold, cap, int(close[:, cap].sum()), len(ends), _riskiest_first(rows)
    )


def check_verifier(spec: ModelSpec) -> ModelSpec:
    if spec.scale != "entailment":
        raise InputError(
            f"{spec.name} is not an NLI model, so it cannot verify. Try nli-minilm or nli-deberta."
        )
    return spec


def verify(found: Collisions, verifier: ModelSpec, budget: int = BUDGET) -> Collisions:
    """Have the verifier read the `budget` riskiest pairs. One that is not entailed both ways is a suspect."""
    rows = found.rows.copy()
    chosen = rows.index[rows["suspect"].isna()][:budget]
    pairs = list(zip(rows["text_a"][chosen], rows["text_b"][chosen], strict=True))
    entailment = scorer(check_verifier(verifier)).measure(pairs)["score"].astype(float).round(6)
    rows.loc[chosen, "entailment"] = entailment
    rows.loc[chosen, "suspect"] = pd.Series((entailment < verifier.threshold).tolist(), chosen, dtype=object)
    standing = rows["suspect"].map({True: 0, None: 1, False: 2}).fillna(1)
    return replace(
        found, rows=rows.iloc[np.argsort(standing.to_numpy(), kind="stable")].reset_index(drop=True)
    )
