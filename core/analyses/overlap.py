"""How closely a model's scores follow word overlap, and how closely the meaning."""

from collections.abc import Mapping
from dataclasses import dataclass

import pandas as pd

from ..pairs.pair_set import kinds, main_categories
from . import stats
from .judged import Judged, estimate_columns
from .stats import Estimate


@dataclass(frozen=True)
class Correlations:
    pearson: Estimate | None
    spearman: Estimate | None
    with_meaning: Estimate | None
    """Spearman's correlation of the score with the label, same being 1 and different 0."""


def correlations(rows: pd.DataFrame, overlap: str, judged: Judged) -> Correlations:
    """`rows` are one model's, and `overlap` names their Jaccard column."""
    clusters, scores = judged.data.clusters, judged.scores
    known, labelled = judged.scored, judged.same | judged.different
    columns = rows[overlap].to_numpy()[known], scores[known], clusters[known]
    meaning = stats.spearman(judged.same[labelled], scores[labelled], clusters[labelled])
    return Correlations(stats.pearson(*columns), stats.spearman(*columns), meaning)


def headline(model: str, found: Correlations) -> str:
    if not (found.pearson and found.spearman):
        return "A correlation needs three pairs or more that differ in overlap and in score."
    words = f"{found.spearman.as_number(2)} by Spearman and {found.pearson.value:.2f} by Pearson"
    if not (meaning := found.with_meaning):
        return f"The cosine of {model} correlates with word overlap at {words}."
    lead = "It cannot be said which"
    if found.spearman.low > meaning.high or meaning.low > found.spearman.high:
        lead = "The words" if found.spearman.value > meaning.value else "The meaning"
    return (
        f"{lead}: the cosine of {model} correlates with word overlap at {words}, "
        f"and with sameness of meaning at {meaning.value:.2f} ({meaning.low:.2f} to {meaning.high:.2f})."
    )


def correlation_table(models: Mapping[str, Correlations]) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "model": model,
            **estimate_columns("pearson", found.pearson),
            **estimate_columns("spearman", found.spearman),
            **estimate_columns("with_meaning", found.with_meaning),
        }
        for model, found in models.items()
    )


def category_means(table: pd.DataFrame, overlap: str) -> pd.DataFrame:
    grouped = table.assign(category=kinds(table)).groupby(["model", "category"], sort=False)
    means = grouped.agg(pairs=("score", "size"), jaccard=(overlap, "mean"), score=("score", "mean"))
    order = [(model, kind) for model in table["model"].unique() for kind in main_categories(kinds(table))]
    return means.reindex(order).dropna().reset_index()
