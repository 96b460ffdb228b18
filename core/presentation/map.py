"""The words of Map."""

from collections.abc import Iterable

from ..studies.map import FEWEST_FOR_UMAP, Gap
from .names import title

CAPTION = (
    "A line joins the two sentences of a pair. UMAP pulls any near pair together, paraphrases too, so "
    "read distances on the right. Sentences on one spot share a marker: zoom in on their family to part "
    "them. Kept pairs are placed among their nearest neighbours, and the map holds still."
)
TOO_FEW = f"UMAP needs {FEWEST_FOR_UMAP} different sentences, so this map is by PCA."


def answer(gaps: Iterable[Gap]) -> str:
    """How far apart pairs land, beside how far apart they truly are."""
    parts = (
        f"“{title(gap.category)}” pairs land {gap.drawn:.2%} of the map's width apart, at a true "
        f"cosine distance of {gap.cosine_distance:.3f}"
        for gap in gaps
    )
    return f"At the median, {'; '.join(parts)}."
