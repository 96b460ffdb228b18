"""The words of Overlap."""

from ..studies.overlap import Correlations
from .numbers import as_number

CAPTION = (
    "A point is a pair: hover to read it, or click to open it. Large markers are category means. Pairs "
    "with the same words are spread out over the shaded band. Brackets are 95% intervals."
)


def answer(model: str, found: Correlations) -> str:
    """The words or the meaning, with both correlations."""
    if not (found.pearson and found.spearman):
        return "A correlation needs three pairs or more that differ in overlap and in score."
    words = f"{as_number(found.spearman, 2)} by Spearman and {found.pearson.value:.2f} by Pearson"
    if not (meaning := found.with_meaning):
        return f"The cosine of {model} correlates with word overlap at {words}."
    lead = {True: "The words", False: "The meaning", None: "It cannot be said which"}[found.follows_words]
    return (
        f"{lead}: the cosine of {model} correlates with word overlap at {words}, "
        f"and with sameness of meaning at {meaning.value:.2f} ({meaning.low:.2f} to {meaning.high:.2f})."
    )
