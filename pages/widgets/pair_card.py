"""One typed pair: its sentences, and its scores in large type."""

import math
from typing import Any

from core.figures.style import AMBER, NEUTRAL, SKY
from core.models.registry import SCALES, ModelSpec
from core.pairs.pair_set import PairSet

from .text import Card


def typed(*pairs: tuple[str, str]) -> PairSet:
    return PairSet.from_rows("this pair", ({"text_a": a, "text_b": b, "category": "typed"} for a, b in pairs))


def score_card(spec: ModelSpec, row: Any) -> Card:
    if math.isnan(row.score):
        return Card(spec.name, "–", "abstains")
    match = row.score >= spec.threshold
    scale = SCALES[spec.scale].title.partition(",")[0]
    details = [
        f"match: {scale} ≥\u00a0{spec.threshold:g}"
        if match
        else f"no match: {scale} <\u00a0{spec.threshold:g}"
    ]
    if spec.verifier and not match and not math.isnan(row.forward):
        details = [f"no match: {spec.verifier} objects"]
    if not math.isnan(row.forward):
        details.append(f"A→B {row.forward:.3f}, B→A {row.backward:.3f}")
    if row.truncated:
        details.append("truncated")
    return Card(spec.name, f"{row.score:.3f}", "\n".join(details), AMBER if match else SKY)


def jaccard_card(row: Any) -> Card:
    return Card(
        "Jaccard overlap",
        f"{row.jaccard:.2f}",
        f"on {row.model}'s tokens\n{row.word_jaccard:.2f} on words",
        NEUTRAL,
    )
