"""Figures in large type."""

import math
from dataclasses import dataclass

from ..evaluation.stats import Estimate
from ..pairs.words import Marked
from ..studies.typed_pair import PairScore
from .charts.style import AMBER, NEUTRAL, SKY
from .numbers import percent


@dataclass(frozen=True)
class Card:
    """A title, one figure, and small print or a sentence under it."""

    title: str
    value: str
    detail: str = ""
    accent: str = NEUTRAL
    quote: Marked | None = None


def rate_card(title: str, rate: Estimate | None, accent: str) -> Card:
    """A rate, with its interval in the small print."""
    if rate is None:
        return Card(title, "–", "no such pairs")
    return Card(
        title, percent(rate.value), f"{percent(rate.low)} to {percent(rate.high)}, n={rate.n:,}", accent
    )


def score_card(title: str, found: PairScore) -> Card:
    """One model's score for a pair, and whether that is a match."""
    if found.matches is None:
        return Card(title, "–", "abstains")
    scale, verifier, directed = found.model.scale, found.model.spec.verifier, not math.isnan(found.forward)
    if found.matches:
        details = [f"match: {scale.name} ≥\u00a0{scale.threshold:g}"]
    elif verifier and directed:
        details = [f"no match: {verifier} objects"]
    else:
        details = [f"no match: {scale.name} <\u00a0{scale.threshold:g}"]
    if directed:
        details.append(f"A→B {found.forward:.3f}, B→A {found.backward:.3f}")
    if found.truncated:
        details.append("truncated")
    return Card(title, f"{found.score:.3f}", "\n".join(details), AMBER if found.matches else SKY)
