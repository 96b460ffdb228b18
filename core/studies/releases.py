"""Have newer models fixed it? Each embedding model's triplet accuracy, with the date of its release."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

from ..evaluation.result import ModelResult
from ..evaluation.stats import Estimate
from ..scoring.scorer import Scorer


@dataclass(frozen=True)
class Release:
    """How often one model ranks the same meaning above another meaning."""

    model: Scorer
    released: date | None
    """None for a model that is not one of the registry's published ones."""
    accuracy: Estimate


def releases(results: Iterable[ModelResult]) -> list[Release]:
    """The oldest first, and the undated last. Unrelated sentences are left out: any model rejects those."""
    found = [
        Release(one.model, None if one.model.spec.base else one.model.spec.released, accuracy)
        for one in results
        if (accuracy := one.triplet_accuracy(~one.of("unrelated")) or one.auc())
    ]
    return sorted(found, key=lambda one: one.released or date.max)
