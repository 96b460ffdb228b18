"""The words of The paradox."""

from collections.abc import Mapping

import pandas as pd

from ..evaluation.result import ModelResult
from ..evaluation.stats import Estimate
from ..pairs.words import excerpts, mark_differences
from ..scoring.scorer import Scorer
from ..studies.examples import contrast
from ..studies.paradox import Paradox
from .answer import Answer
from .cards import Card, rate_card
from .charts.style import BAD, GOOD, colour
from .names import GROUPS, LANGUAGES, model_name
from .numbers import joined, percent

CAPTION = (
    "Each dot is a pair of sentences, and the rings are the pairs above. Move the threshold: no "
    "place gets both right."
)
NEUTRAL_CAPTION = "Each dot is a pair of sentences, and the rings are the pairs above."
SOURCE = (
    "The Entity Swap Paradox, the paper that reported this, was withdrawn. Paper check tests each "
    "of its claims."
)
EVERY_MODEL = (
    "Cosine by category, on an axis stretched near 1: the marker is the median, the box the middle half, "
    "and the line all pairs. In the shaded part a pair counts as a match."
)
LANGUAGES_CAPTION = (
    "German, Russian and Japanese mark who acts by endings or particles. There a reordering keeps the "
    "meaning, and exchanging the endings reverses it. The sentences are model-written."
)


def answer(model: Scorer, found: Paradox | None) -> Answer:
    """Yes or no, with the two means."""
    if found is None:
        return Answer(
            "These pairs lack either same or different labels, so the chart shows their scores alone."
        )
    hard, easy = (
        ("opposite meanings", "true paraphrases")
        if found.on_swaps
        else ("different meanings", "same meanings")
    )
    opening, auc = {True: "Yes", False: "No", None: "Too close to call"}[found.holds], found.auc
    wrong, right = found.different.value, found.same.value
    digits = 2 if f"{wrong:.2f}" != f"{right:.2f}" else 3
    return Answer(
        f"{opening}. The embedding model {model_name(model)} scores {hard} {wrong:.{digits}f} on average, "
        f"and {easy} {right:.{digits}f}.",
        f"The means are {wrong:.3f} and {right:.3f}. The wrong one is higher in {percent(1 - auc.value)} of "
        f"comparisons (95% interval {percent(1 - auc.high)} to {percent(1 - auc.low)}, n={auc.n:,} pairs).",
    )


def languages_answer(model: Scorer, means: Mapping[str, Mapping[str, Estimate]]) -> Answer:
    """In which languages a swap outscores a paraphrase."""
    fooled = [
        LANGUAGES[code] for code, mean in means.items() if mean["swap"].value > mean["paraphrase"].value
    ]
    where = f"in {joined(fooled)}" if fooled else "in none of these languages"
    figures = (
        f"{LANGUAGES[code]} {mean['swap'].value:.3f} and {mean['paraphrase'].value:.3f} "
        f"(n={mean['swap'].n} each)"
        for code, mean in means.items()
    )
    return Answer(
        f"{'Yes' if fooled else 'No'}. {model_name(model)} scores opposite meanings above true paraphrases "
        f"{where}.",
        f"The means of swaps and of paraphrases: {'; '.join(figures)}. Hover for the intervals.",
    )


def caption(found: Paradox | None) -> str:
    """How to read the chart."""
    return CAPTION if found and found.holds else NEUTRAL_CAPTION


def example_cards(example: pd.DataFrame) -> list[Card]:
    """A card for each row of an example, with its two sentences and its score."""
    return [
        Card(
            GROUPS[row.group],
            f"{row.score:z.2f}",
            accent=colour(row.group),
            quotes=mark_differences(*texts) if row.group == "swap" else [[(text, "")] for text in texts],
        )
        for row in example.itertuples()
        for texts in [excerpts(row.text_a, row.text_b)]
    ]


def error_cards(result: ModelResult, threshold: float) -> list[Card]:
    """Both error rates at a threshold, among the pairs that the chart draws."""
    groups = contrast(result)
    swaps, paraphrases = groups.get("swap", True), groups.get("paraphrase", True)
    wrong = "Opposites" if "swap" in groups else "Other meanings"
    return [
        rate_card(f"{wrong} let through", result.false_matches(threshold, swaps), BAD),
        rate_card("Same meanings missed", result.missed_matches(threshold, paraphrases), GOOD),
    ]
