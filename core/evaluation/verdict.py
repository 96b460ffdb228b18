"""The verdict on some models for one set of pairs. The page, command line and API all call `evaluate`."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import combinations

from ..errors import InputError, NotMeasured
from ..models.registry import BASELINE
from ..pairs.pair_set import PairSet
from ..scoring.scorer import Runner, Scorer, get_scorer, run_now
from .comparison import Comparison
from .result import Measures, ModelResult, assess
from .thresholds import Recommendation

DEFAULT_BUDGET = 0.05


@dataclass(frozen=True, eq=False)
class Verdict:
    """The chosen models and the word-overlap baseline, each at its threshold, against one budget."""

    data: PairSet
    results: Sequence[ModelResult]
    baseline: ModelResult
    thresholds: Mapping[str, float]
    """By model name. A model that is left out gets its scale's customary one."""
    budget: float

    @property
    def all(self) -> list[ModelResult]:
        """The chosen models, and then the baseline unless it is one of them."""
        chosen = any(result.model.name == BASELINE for result in self.results)
        return [*self.results, *([] if chosen else [self.baseline])]

    @property
    def label_counts(self) -> tuple[int, int]:
        """How many pairs are labelled same, and how many different."""
        return int(self.baseline.same.sum()), int(self.baseline.different.sum())

    def threshold(self, result: ModelResult) -> float:
        """The one at which this model's errors are counted."""
        return self.thresholds.get(result.model.name, result.model.threshold)

    def measures(self, result: ModelResult, category: str | None = None) -> Measures:
        """A model's measures at its threshold."""
        return result.measures(self.threshold(result), category)

    def recommendation(self, result: ModelResult) -> Recommendation:
        """A model's threshold for the budget."""
        return result.recommendation(self.budget)

    def comparisons(self) -> list[Comparison]:
        """Each model against each other one, where the pairs are enough."""
        return list(filter(None, (a.against(b) for a, b in combinations(self.all, 2))))

    def categories(self) -> list[str]:
        """None if the pairs came without any."""
        return self.baseline.categories() if (self.data.frame["category"] != "").any() else []

    @property
    def best(self) -> ModelResult:
        """The model that keeps the most true matches within the budget or, if none can, ranks best."""

        def merit(result: ModelResult) -> tuple[float, float]:
            advised, auc = self.recommendation(result), self.measures(result)["auc"]
            missed = advised.missed_matches if advised.threshold is not None else None
            return 1 - missed.value if missed else 0, auc.value if auc else 0

        return max(self.results, key=merit)

    @property
    def best_is_clear(self) -> bool:
        """Whether the best model also ranks significantly better than each other chosen one."""
        best = self.best
        return all(
            (gap := best.against(other)) and gap.low > 0 for other in self.results if other is not best
        )


def _thresholds(models: Iterable[Scorer], given: float | Mapping[str, float] | None) -> dict[str, float]:
    found = {}
    for model in models:
        if (cut := given.get(model.scale.name) if isinstance(given, Mapping) else given) is None:
            continue
        if not math.isfinite(cut):
            raise InputError(f"The threshold must be a number, not {cut}.")
        if abs(cut) > (limit := model.scale.limit):
            raise InputError(
                f"No score of {model.name} is beyond ±{limit:g}, so a threshold of {cut:g} decides nothing."
            )
        found[model.name] = cut
    return found


def evaluate(
    data: PairSet,
    models: Iterable[str | Scorer],
    threshold: float | Mapping[str, float] | None = None,
    budget: float | None = None,
    run: Runner = run_now,
) -> Verdict:
    """Score the pairs and judge each model. `threshold` is one for all, or one for each scale by its name.

    A model whose work `run` puts off is left out. With none left, this raises NotMeasured.
    """
    if budget is not None and not 0 <= budget <= 1:
        raise InputError(f"The false-match budget is a share from 0 to 1 (0.05 is 5%), not {budget:g}.")
    chosen, baseline = [get_scorer(model) for model in dict.fromkeys(models)], get_scorer(BASELINE)
    cuts = _thresholds(chosen, threshold)
    found = {
        model: run(model, (data.digest,), partial(assess, data, model))
        for model in dict.fromkeys([*chosen, baseline])
    }
    results, floor = [result for model in chosen if (result := found[model])], found[baseline]
    if not (results and floor):
        raise NotMeasured("No model has scored these pairs.")
    return Verdict(data, results, floor, cuts, DEFAULT_BUDGET if budget is None else budget)
