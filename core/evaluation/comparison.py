"""Do two models really differ? A paired bootstrap: both are measured on the same resamples."""

from dataclasses import dataclass

import numpy as np

from . import stats
from .labelled_scores import LabelledScores

FEWEST = 10
FEWEST_CLUSTERS = 5


@dataclass(frozen=True)
class Comparison:
    """The first model's measure less the second's, with its 95% interval."""

    first: str
    second: str
    measure: str
    difference: float
    low: float
    high: float
    p: float
    pairs: int
    differ: bool


def compare(names: tuple[str, str], first: LabelledScores, second: LabelledScores) -> Comparison | None:
    """By Spearman where the pairs are graded, otherwise by AUC. None with too few pairs or clusters."""
    both = first.scored & second.scored
    if (among := both & ~np.isnan(first.grades)).sum() >= FEWEST:
        name = "Spearman"
        a, b = (stats.spearman_measure(one.scores[among], first.grades[among]) for one in (first, second))
    elif min((both & first.same).sum(), (both & first.different).sum()) >= FEWEST:
        name, among = "AUC", both & (first.same | first.different)
        a, b = (stats.auc_measure(one.scores[among], first.same[among]) for one in (first, second))
    else:
        return None
    clusters = first.data.clusters[among]
    value, values = stats.resample(lambda weights: a(weights) - b(weights), clusters)
    if not np.isfinite(value) or (count := round(stats.effective_count(clusters))) < FEWEST_CLUSTERS:
        return None
    error = stats.standard_error(values, count)
    reach = stats.student(count) * error
    p = stats.student_p(value / error, count) if error else float(not value)
    return Comparison(*names, name, value, value - reach, value + reach, p, len(clusters), abs(value) > reach)
