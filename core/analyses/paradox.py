"""The headline: what the opposite meaning scores, beside the same meaning."""

import pandas as pd

from .judged import Judged, estimate_columns
from .stats import percent


def headline(model: str, judged: Judged) -> str:
    hard, easy, names = judged.of("swap"), judged.of("paraphrase"), ("swaps", "true paraphrases")
    if not (hard & judged.different).any() or not (easy & judged.same).any():
        hard, easy, names = judged.different, judged.same, ("different meanings", "same meanings")
    wrong, right, ranked = judged.mean(hard), judged.mean(easy), judged.auc(hard | easy)
    if not (wrong and right and ranked):
        return "These pairs lack either same or different labels, so the chart shows their scores alone."
    answer = "Yes" if ranked.high < 0.5 else "No" if ranked.low > 0.5 else "Too close to call"
    return (
        f"{answer}: {model} scores {names[0]} {wrong.value:.3f} on average and {names[1]} {right.value:.3f}. "
        f"The wrong one is higher in {percent(1 - ranked.value)} of comparisons "
        f"({percent(1 - ranked.high)} to {percent(1 - ranked.low)}, n={ranked.n:,} pairs)."
    )


def error_rates(models: dict[str, Judged], threshold: float) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "model": model,
            **estimate_columns("false_matches", judged.false_matches(threshold)),
            **estimate_columns("missed_matches", judged.missed_matches(threshold)),
        }
        for model, judged in models.items()
    )
