"""The words and charts of Cross-encoders."""

import math
from collections.abc import Iterable, Mapping, Sequence

import pandas as pd

from ..evaluation.result import ModelResult
from ..scoring.cost import TIMED_PAIRS
from ..scoring.scorer import Can, Scorer
from ..studies.cross_encoders import Ranking, TaskAucs, WeakSpot
from . import charts
from .names import scale_title, title
from .numbers import NOISE, as_percent, levelled

BY_CATEGORY = (
    "AUC, which needs no scale or threshold: how often a pair of the category ranks on the right side of "
    "a pair with the other label. Below 0.5 a model prefers the wrong meaning."
)
OVERALL = "Whiskers are 95% intervals. Triplet accuracy needs families, which the roles pairs have."
PAIR_BY_PAIR = (
    "Both accept the pairs at top right. The cross-encoder overrules those at bottom right. Click a pair "
    "to open it."
)
COST = (
    f"Timed on {TIMED_PAIRS} bundled pairs, cross-encoders in both directions; stored times are from the "
    f"machine that stored them. Times within {NOISE:g}× of each other are shown as equal: that much is "
    "noise. A bi-encoder pays once for each sentence, a cross-encoder for every pair."
)
UNLABELLED = "These pairs have no labels, so no error can be told."


def _named(model: Scorer) -> str:
    return f"{model.name} ({model.spec.task if model.can(Can.DIRECTIONS) else 'bi-encoder'})"


def answer(found: TaskAucs) -> str:
    """Which kinds of training tell the pairs apart, and which are fooled."""
    if not found.aucs:
        return "No cross-encoder is measured on these pairs yet."
    if any(math.isnan(auc) for aucs in found.aucs.values() for auc in aucs):
        return "Only pairs labelled same and pairs labelled different could tell. Here are the scores."
    passing, failing = (
        " and ".join(
            f"{task} ({' to '.join(dict.fromkeys(f'{auc:.2f}' for auc in (min(aucs), max(aucs))))})"
            for task, aucs in found.tasks(passing=good).items()
        )
        for good in (True, False)
    )
    opening = "It depends on the training" if passing and failing else "Yes" if passing else "No"
    what = "swaps from same meanings" if found.on_swaps else "the labels apart"
    parts = [
        passing and f"{passing} cross-encoders tell {what}",
        failing and f"{failing} ones are fooled{' as well' if passing else ''}",
    ]
    return f"{opening}. By AUC, {'; '.join(filter(None, parts))}."


def _weakness(spot: WeakSpot) -> str:
    verb = "accepts" if spot.accepts else "rejects"
    return f"{spot.model.name} wrongly {verb} {as_percent(spot.rate)} of “{title(spot.category)}” pairs."


def verifiers_fail(spots: Iterable[WeakSpot]) -> str:
    """Where each NLI model errs most."""
    return f"Where NLI fails: {' '.join(map(_weakness, spots))}"


def error_count(model: Scorer, errors: int, spot: WeakSpot | None) -> str:
    """How often one model errs, and where most."""
    said = f"At {model.threshold:g}, {model.name} errs on {errors:,} of these pairs."
    return f"{said} {_weakness(spot)}" if spot else said


def category_chart(aucs: pd.DataFrame, models: Iterable[Scorer]) -> charts.Figure:
    """A heat map with a row for each model."""
    return charts.auc_heat_map(aucs, [_named(model) for model in models])


def ranking_chart(found: Sequence[Ranking]) -> charts.Figure:
    """A panel for each measure that applies."""
    measures = {
        "AUC": {_named(one.model): one.auc for one in found},
        "Triplet accuracy": {_named(one.model): one.triplets for one in found},
    }
    return charts.intervals({name: rows for name, rows in measures.items() if any(rows.values())})


def pair_chart(first: ModelResult, second: ModelResult) -> charts.Figure:
    """One model's score against the other's, with a point for each pair."""
    across, up = (f"{one.model.name}: {scale_title(one.model.scale)}" for one in (first, second))
    thresholds = first.model.threshold, second.model.threshold
    return charts.model_against_model(first.rows, second.rows, (across, up), thresholds)


def cost_table(milliseconds: Mapping[Scorer, float]) -> pd.DataFrame:
    """Each model's time, with no difference that may be noise."""
    rows = [(_named(model), time) for model, time in levelled(milliseconds).items()]
    return pd.DataFrame(rows, columns=["model", "ms_per_pair"])


def cost_chart(costs: pd.DataFrame) -> charts.Figure:
    """A bar for each row of `cost_table`."""
    return charts.bars(dict(costs.itertuples(index=False)), "milliseconds a pair, roughly")
