"""The paper's figures, and our own measurements of the same things."""

import tomllib
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Any

import pandas as pd

from ..analyses import stats
from ..analyses.judged import Judged
from ..analyses.stats import Array, Estimate
from ..config import DATA
from ..models.registry import ModelSpec, of_method
from ..pairs.suites import load_suite
from ..scoring.table import score_table, scores_of


@cache
def printed() -> dict[str, Any]:
    return tomllib.loads((DATA / "paper.toml").read_text(encoding="utf-8"))


def citation() -> str:
    source = printed()["source"]
    return (
        f"“{source['title']}”, by {source['author']} ({source['id']}, version {source['version']}, "
        f"{source['date']}). It was {source['status']}."
    )


def papers_models(method: str) -> list[ModelSpec]:
    """As the paper ran them, which is with no prefix."""
    return [replace(spec, prefix="") for spec in of_method(method) if spec.paper]


def defined(estimate: Estimate | None) -> Estimate:
    """For a measure on a bundled suite, which always has both labels."""
    assert estimate is not None
    return estimate


@dataclass(frozen=True)
class Evidence:
    """One model on the bundled suites. Anything here raises if the model has not been run and cannot be."""

    spec: ModelSpec

    @property
    def printed(self) -> dict[str, Any]:
        return dict(printed()["bi_encoders"][self.spec.paper])

    @cached_property
    def rows(self) -> pd.DataFrame:
        return score_table(load_suite("paper"), [self.spec])

    @cached_property
    def paper(self) -> Judged:
        return Judged(load_suite("paper"), self.rows["score"].to_numpy())

    @cached_property
    def roles(self) -> Judged:
        return Judged(load_suite("roles"), scores_of(load_suite("roles"), self.spec))

    @cached_property
    def ten_swaps(self) -> Array:
        return self.paper.scores[self.paper.of("swap")]

    @cached_property
    def supplement_swaps(self) -> Array:
        suite = load_suite("swaps")
        return scores_of(suite.where(suite.frame["category"] == "swap"), self.spec)

    @cached_property
    def means(self) -> dict[str, Estimate]:
        return {kind: defined(self.paper.mean(self.paper.of(kind))) for kind in printed()["jaccard"]}

    @cached_property
    def gap(self) -> Estimate:
        """The mean of the swaps, less that of the paraphrases."""
        return stats.mean_difference(self.means["swap"], self.means["paraphrase"])

    @cached_property
    def correlations(self) -> dict[str, Estimate]:
        columns = self.rows["jaccard"].to_numpy(), self.paper.scores, self.paper.data.clusters
        return {"pearson": defined(stats.pearson(*columns)), "spearman": defined(stats.spearman(*columns))}
