"""Saying in words what the models made of one pair."""

from collections.abc import Mapping

import numpy as np

from ..models.registry import ModelSpec
from ..pairs.pair_set import title
from .judged import Judged


def _joined(names: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def headline(scores: Mapping[ModelSpec, float], identical: bool) -> str:
    groups = {
        "a match for": [f"{s.name} ({x:.3f})" for s, x in scores.items() if x >= s.threshold],
        "no match for": [f"{s.name} ({x:.3f})" for s, x in scores.items() if x < s.threshold],
    }
    said = "; ".join(f"{verdict} {_joined(names)}" for verdict, names in groups.items() if names)
    if not said:
        return "No model has scored this pair yet."
    return f"{'The two texts are identical: ' + said if identical else said[0].upper() + said[1:]}."


def closer(scores: Mapping[ModelSpec, tuple[float, float]]) -> str:
    """Which of B and C each model puts closer to A."""
    groups = {
        "B is closer to A for": [spec.name for spec, (b, c) in scores.items() if b > c],
        "C is closer to A for": [spec.name for spec, (b, c) in scores.items() if c > b],
        "They tie for": [spec.name for spec, (b, c) in scores.items() if b == c],
    }
    return " ".join(f"{verdict} {_joined(names)}." for verdict, names in groups.items() if names)


def placing(bundled: Judged, score: float) -> str:
    shares = (
        f"{np.mean(bundled.scores[among] < score):.0%} of the {among.sum()} “{title(kind)}” pairs"
        for kind in ("paraphrase", "swap")
        if (among := bundled.of(kind) & bundled.scored).any()
    )
    return "" if np.isnan(score) else f"This pair scores above {' and '.join(shares)}."
