"""What people call the things that the lower layers know by identifiers."""

from ..scoring.scorer import Scale, Scorer

SUITES = {
    "roles": "Swaps beside same-meaning controls: the controlled experiment",
    "paper": "The paper's protocol: 100 pairs in eight categories",
    "swaps": "The supplement's protocol: 45 swaps with paraphrases and unrelated pairs",
}
EDITS = {
    "swap": "Swap the entities",
    "direction": "Reverse the direction",
    "time": "Swap before and after",
    "negation": "Flip the negation",
    "number": "Change a number",
    "quantifier": "Change a quantifier",
    "hedge": "Change the certainty",
    "spelling": "Respell a number",
    "contraction": "Contract or expand",
    "conjuncts": "Reorder “A and B”",
    "phrase": "Move a phrase",
    "synonym": "Use a synonym",
    "voice": "Active or passive",
}
HOLDS, DIFFERS, NOT_MEASURED = "holds", "differs", "not measured"
VERDICTS = {"conflict": "conflicts", None: "not verified", "detail": "differs in a detail", "same": "same"}
_CATEGORIES = {
    "swap": "Swap",
    "converse_swap": "Passive, swapped",
    "temporal": "Time",
    "negation": "Negation",
    "numerical": "Number",
    "quantifier": "Quantifier",
    "hedging": "Hedge",
    "different": "Different",
    "reordering": "Harmless reordering",
    "symmetric": "Symmetric swap",
    "converse": "Passive or converse",
    "paraphrase": "Paraphrase",
    "same": "Same",
    "unrelated": "Unrelated",
    "unlabelled": "Unlabelled",
    "kept": "Kept by you",
    "typed": "This pair",
}
_SCALES = {"similarity": "similarity, 0 to 1", "overlap": "overlap, 0 to 1"}


def title(category: str) -> str:
    """A category's name. A user's own stays as it is."""
    return _CATEGORIES.get(category, category)


def scale_title(scale: Scale) -> str:
    """For an axis."""
    return _SCALES.get(scale.name, scale.name)


def remedy_name(model: Scorer) -> str:
    """The paper's section and name for a remedy. The model that has none is what they are set against."""
    return model.spec.remedy or "Mean pooling"
