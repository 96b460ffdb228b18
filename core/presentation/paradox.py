"""The words of The paradox."""

from ..evaluation.result import ModelResult
from ..pairs.words import mark_differences
from ..studies.paradox import Paradox
from .cards import Card, rate_card
from .charts.style import BAD, GOOD, colour
from .numbers import percent

CAPTION = (
    "Cosine by category, on an axis stretched near 1: the marker is the median, the box the middle half, "
    "and the line all pairs. In the shaded part a pair counts as a match. A false match is a different "
    "meaning there, and a missed match is the same meaning outside it. Brackets and ranges are 95% intervals."
)
_EXAMPLES = {
    "swap": "Swap: another meaning",
    "paraphrase": "Paraphrase: the same meaning",
    "unrelated": "Unrelated",
}


def answer(model: str, found: Paradox | None) -> str:
    """Yes or no, with the two means."""
    if found is None:
        return "These pairs lack either same or different labels, so the chart shows their scores alone."
    hard, easy = ("swaps", "true paraphrases") if found.on_swaps else ("different meanings", "same meanings")
    opening, auc = {True: "Yes", False: "No", None: "Too close to call"}[found.holds], found.auc
    return (
        f"{opening}: {model} scores {hard} {found.different.value:.3f} on average and {easy} "
        f"{found.same.value:.3f}. The wrong one is higher in {percent(1 - auc.value)} of comparisons "
        f"({percent(1 - auc.high)} to {percent(1 - auc.low)}, n={auc.n:,} pairs)."
    )


def example_cards(example: ModelResult) -> list[Card]:
    """A sentence's swap, paraphrase and unrelated sentence, each with its score."""
    return [
        Card(
            _EXAMPLES[row.category],
            f"{row.score:.3f}",
            accent=colour(row.category),
            quote=mark_differences(row.text_a, row.text_b)[1]
            if row.category == "swap"
            else [(row.text_b, "")],
        )
        for row in example.rows.itertuples()
    ]


def error_cards(result: ModelResult, threshold: float) -> list[Card]:
    """Both error rates at a threshold."""
    return [
        rate_card(f"False matches, {result.model.name}", result.false_matches(threshold), BAD),
        rate_card(f"Missed matches, {result.model.name}", result.missed_matches(threshold), GOOD),
    ]
