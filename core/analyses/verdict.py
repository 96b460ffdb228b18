"""The verdict on some models for one set of pairs. The page, command line and report all show it."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from itertools import combinations
from typing import Any

import pandas as pd

from ..errors import InputError
from ..models.facts import revision
from ..models.registry import BASELINE, ModelSpec, registry, resolve
from ..pairs.pair_set import PairSet
from ..scoring.caveats import caveats
from ..scoring.table import score_table
from .judged import Judged, estimate_columns
from .paired import Comparison, compare
from .ranking import errors
from .stats import Array, Estimate
from .thresholds import COSINE_DIGITS, Recommendation, recommend, separation

FORMAT = 1
DEFAULT_BUDGET = 0.05
MEASURES = {
    "auc": "AUC",
    "average_precision": "Average precision",
    "spearman": "Spearman",
    "triplet_accuracy": "Triplet accuracy",
    "false_match_rate": "False matches",
    "missed_match_rate": "Missed matches",
}
Measures = dict[str, Estimate | None]
WORST = 20
_FEW_PAIRS = 30


class Assessed:
    """One model on one set of pairs. What no threshold affects is computed once."""

    def __init__(self, spec: ModelSpec, rows: pd.DataFrame, judged: Judged) -> None:
        self.spec, self.rows, self.judged = spec, rows, judged
        self._ranking: dict[str | None, Measures] = {}
        self._comparisons: dict[Judged, Comparison | None] = {}
        self._recommendations: dict[float, Recommendation] = {}

    def measures(self, threshold: float, category: str | None = None) -> Measures:
        judged = self.judged
        among: Array = judged.scored if category is None else judged.of(category)
        if category not in self._ranking:
            ranked = judged.with_opposites(among)
            self._ranking[category] = {
                "auc": judged.auc(ranked),
                "average_precision": judged.average_precision(ranked),
                "spearman": judged.spearman(among),
                "triplet_accuracy": judged.triplet_accuracy(ranked),
            }
        return self._ranking[category] | {
            "false_match_rate": judged.false_matches(threshold, among),
            "missed_match_rate": judged.missed_matches(threshold, among),
        }

    def recommendation(self, budget: float) -> Recommendation:
        if budget not in self._recommendations:
            digits = COSINE_DIGITS if self.spec.scale == "cosine" else 4
            self._recommendations[budget] = recommend(self.judged, budget, digits)
        return self._recommendations[budget]

    def against(self, other: "Assessed") -> Comparison | None:
        if other.judged not in self._comparisons:
            self._comparisons[other.judged] = compare(
                (self.spec.name, other.spec.name), self.judged, other.judged
            )
        return self._comparisons[other.judged]


@dataclass(frozen=True, eq=False)
class Verdict:
    data: PairSet
    models: Sequence[Assessed]
    baseline: Assessed
    thresholds: Mapping[str, float]
    """By model name. A model that is left out gets its scale's customary one."""
    budget: float

    @property
    def all(self) -> list[Assessed]:
        return [*self.models, *([] if any(m.spec.name == BASELINE for m in self.models) else [self.baseline])]

    def threshold(self, model: Assessed) -> float:
        return self.thresholds.get(model.spec.name, model.spec.threshold)

    def measures(self, model: Assessed, category: str | None = None) -> Measures:
        return model.measures(self.threshold(model), category)

    @cached_property
    def recommendations(self) -> dict[str, Recommendation]:
        return {model.spec.name: model.recommendation(self.budget) for model in self.all}

    def advice(self, model: Assessed) -> str:
        said = separation(model.judged), self.recommendations[model.spec.name].sentence
        return " ".join(filter(None, said))

    def comparisons(self) -> list[Comparison]:
        return list(filter(None, (a.against(b) for a, b in combinations(self.all, 2))))

    def categories(self) -> list[str]:
        return self.baseline.judged.categories() if (self.data.frame["category"] != "").any() else []

    def limits(self) -> list[str]:
        """What cannot be concluded from these pairs."""
        same, different = (
            int(side.sum()) for side in (self.baseline.judged.same, self.baseline.judged.different)
        )
        if not same and not different:
            return [
                "No pair is labelled same or different, so no error rate, AUC or threshold can be given. An "
                "audit finds false matches with no labels."
            ]
        if not same or not different:
            only, unknown = ("same", "false") if same else ("different", "missed")
            return [
                f"Every label is “{only}”, so nothing can be concluded about {unknown} matches, AUC or a "
                "threshold."
            ]
        if min(same, different) < _FEW_PAIRS:
            return [f"With {same:,} same and {different:,} different pairs, the intervals are wide."]
        return []

    def caveats(self) -> list[str]:
        return [caveat for model in self.models for caveat in caveats(model.spec, model.rows)]

    @property
    def best(self) -> Assessed:
        """The model that keeps the most true matches within the budget or, if none can, ranks best."""

        def merit(model: Assessed) -> tuple[float, float]:
            advised, auc = self.recommendations[model.spec.name], self.measures(model)["auc"]
            kept = (
                1 - advised.missed_matches.value
                if advised.threshold is not None and advised.missed_matches
                else 0
            )
            return kept, auc.value if auc else 0

        return max(self.models, key=merit)

    def headline(self) -> str:
        if not (self.baseline.judged.same.any() and self.baseline.judged.different.any()):
            return self.limits()[0]
        best = self.best
        advised = self.recommendations[best.spec.name]
        said = self.advice(best) if advised.status == "too few pairs" else advised.sentence
        others = [model for model in self.models if model is not best]
        if not others:
            return f"The verdict on {best.spec.name}. {said}"
        clear = all((gap := best.against(other)) and gap.low > 0 for other in others)
        return f"{best.spec.name} does best{'' if clear else ', though not clearly'}. {said}"

    def _rows(self, by_category: bool) -> Iterable[tuple[dict[str, Any], Measures]]:
        for model in self.all:
            for category in self.categories() if by_category else [None]:
                named = {"model": model.spec.name, **({"category": category} if by_category else {})}
                yield {**named, "threshold": self.threshold(model)}, self.measures(model, category)

    def table(self, *, by_category: bool = False) -> pd.DataFrame:
        """For downloads: a number in each cell."""
        return pd.DataFrame(
            named
            | {k: v for name, found in measures.items() for k, v in estimate_columns(name, found).items()}
            for named, measures in self._rows(by_category)
        )

    def readable(self, *, by_category: bool = False) -> pd.DataFrame:
        """For people: each estimate in one cell, and no column that applies to nothing."""

        def cell(name: str, found: Estimate | None) -> str | None:
            if found is None:
                return None
            return found.as_percent() if name.endswith(("rate", "accuracy")) else found.as_number()

        rows = (
            {**named, "threshold": f"{named['threshold']:g}"}
            | {MEASURES[n]: cell(n, found) for n, found in measures.items()}
            for named, measures in self._rows(by_category)
        )
        return pd.DataFrame(rows).dropna(axis=1, how="all").fillna("–")

    def errors(self, model: Assessed) -> pd.DataFrame:
        return errors(model.rows, model.judged, self.threshold(model))

    def worst(self, model: Assessed) -> pd.DataFrame:
        return self.errors(model).groupby("error").head(WORST)

    def as_dict(self) -> dict[str, Any]:
        def values(measures: Measures) -> dict[str, Any]:
            intervals = {name: e and {"low": e.low, "high": e.high, "n": e.n} for name, e in measures.items()}
            return {**{name: e and e.value for name, e in measures.items()}, "intervals": intervals}

        def entry(model: Assessed) -> dict[str, Any]:
            return {
                "model": model.spec.name,
                "pairs": len(self.data),
                **values(self.measures(model)),
                "threshold": self.threshold(model),
                "scale": model.spec.scale,
                "revision": revision(model.spec),
                "truncated": int(model.rows["truncated"].sum()),
                "separation": separation(model.judged) or None,
                "recommendation": asdict(self.recommendations[model.spec.name]),
                "categories": [{"category": c, **values(self.measures(model, c))} for c in self.categories()],
                "errors": len(self.errors(model)),
                "worst_errors": self.worst(model).to_dict("records"),
            }

        return {
            "swaplens_format": FORMAT,
            "models": [entry(model) for model in self.models],
            "baseline": entry(self.baseline),
            "comparisons": [asdict(comparison) for comparison in self.comparisons()],
            "budget": self.budget,
            "verdict": self.headline(),
            "warnings": [*self.limits(), *self.caveats()],
            "understood": list(self.data.understood),
            "notes": [asdict(note) for note in self.data.notes],
        }


def assess(data: PairSet, spec: ModelSpec) -> Assessed:
    rows = score_table(data, [spec])
    return Assessed(spec, rows, Judged(data, rows["score"].to_numpy()))


def evaluate(data: PairSet, models: Iterable[str], threshold: float | None, budget: float | None) -> Verdict:
    if threshold is not None and not math.isfinite(threshold):
        raise InputError(f"The threshold must be a number, not {threshold}.")
    if budget is not None and not 0 <= budget <= 1:
        raise InputError(f"The false-match budget is a share from 0 to 1 (0.05 is 5%), not {budget:g}.")
    specs = [resolve(model) for model in dict.fromkeys(models)]
    for spec in specs:
        if threshold is not None and spec.scale != "logit" and abs(threshold) > 1:
            raise InputError(
                f"No score of {spec.name} is beyond ±1, so a threshold of {threshold:g} decides nothing."
            )
    cuts = {} if threshold is None else {spec.name: threshold for spec in specs}
    assessed = [assess(data, spec) for spec in specs]
    return Verdict(
        data, assessed, assess(data, registry()[BASELINE]), cuts, DEFAULT_BUDGET if budget is None else budget
    )
