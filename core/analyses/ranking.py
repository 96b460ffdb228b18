"""Comparing models whose scales differ, by how they rank pairs."""

import numpy as np
import pandas as pd

from ..models.registry import ModelSpec
from ..pairs.pair_set import title
from .judged import Judged
from .stats import Array, auc_measure

TELLS_APART = 0.75
"""The AUC from which a model is said to tell two kinds of pair apart: nearer to perfect than to chance."""


def _auc(judged: Judged, among: Array) -> float:
    among = among & (judged.same | judged.different)
    if not (judged.same[among].any() and judged.different[among].any()):
        return float("nan")
    return float(auc_measure(judged.scores[among], judged.same[among])(np.ones((1, among.sum())))[0])


def auc_by_category(models: dict[str, Judged]) -> pd.DataFrame:
    """Models down, categories across: each category against the pairs of the other label."""
    rows = {
        model: {kind: _auc(judged, judged.with_opposites(judged.of(kind))) for kind in judged.categories()}
        for model, judged in models.items()
    }
    return pd.DataFrame.from_dict(rows, orient="index").dropna(axis=1, how="all")


def headline(specs: list[ModelSpec], models: dict[str, Judged]) -> str:
    """Cross-encoders by training task, on swaps if there are any and otherwise on all pairs."""
    swaps = all((judged.of("swap") & judged.different).any() for judged in models.values())
    by_task: dict[str, list[float]] = {}
    for spec in specs:
        if spec.method == "cross-encoder" and spec.name in models:
            judged = models[spec.name]
            value = _auc(judged, judged.with_opposites(judged.of("swap")) if swaps else judged.scored)
            by_task.setdefault(spec.task, []).append(value)
    if not by_task:
        return "No cross-encoder is measured on these pairs yet."
    if np.isnan([value for values in by_task.values() for value in values]).any():
        return "Only pairs labelled same and pairs labelled different could tell. Here are the scores."

    def listed(good: bool) -> str:
        spans = (
            f"{task} ({' to '.join(dict.fromkeys(f'{v:.2f}' for v in (min(values), max(values))))})"
            for task, values in by_task.items()
            if (min(values) >= TELLS_APART) == good
        )
        return " and ".join(spans)

    passing, failing = listed(True), listed(False)
    opening = "It depends on the training" if passing and failing else "Yes" if passing else "No"
    what = "swaps from same meanings" if swaps else "the labels apart"
    parts = [
        passing and f"{passing} cross-encoders tell {what}",
        failing and f"{failing} ones are fooled{' as well' if passing else ''}",
    ]
    return f"{opening}. By AUC, {'; '.join(filter(None, parts))}."


def weakest_category(spec: ModelSpec, judged: Judged) -> str:
    """A sentence on where a model errs most at its customary threshold, or nothing."""
    errors = [
        (found, kind, verb)
        for kind in judged.categories()
        for verb, measure in (("accepts", judged.false_matches), ("rejects", judged.missed_matches))
        if (found := measure(spec.threshold, judged.of(kind))) and found.value
    ]
    if not errors:
        return ""
    found, kind, verb = max(errors, key=lambda error: error[0].low)
    return f"{spec.name} wrongly {verb} {found.as_percent()} of “{title(kind)}” pairs."


def errors(table: pd.DataFrame, judged: Judged, threshold: float) -> pd.DataFrame:
    """From one model's rows: every false match, then every missed one, each with the worst first."""
    directions = ["forward", "backward"] if table["forward"].notna().all() else []
    rows = table[["score", *directions, "text_a", "text_b", "category", "label", "truncated"]]
    false = rows[judged.different & (judged.scores >= threshold)].sort_values(
        "score", ascending=False, kind="stable"
    )
    missed = rows[judged.same & (judged.scores < threshold)].sort_values("score", kind="stable")
    both = pd.concat([false, missed], ignore_index=True)
    both.insert(0, "error", ["false match"] * len(false) + ["missed match"] * len(missed))
    return both
