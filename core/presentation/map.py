"""The words of Map."""

from ..scoring.scorer import Scorer
from ..studies.map import FEWEST_FOR_UMAP, Nearness
from .answer import Answer
from .names import model_name
from .numbers import as_percent

CAPTION = (
    "A map flattens hundreds of dimensions into two, and pulls any near pair onto one spot. Only the true "
    "distances say which sentence is nearer. Orange is another meaning, blue the same, and green the "
    "room's own."
)
ALL_CAPTION = (
    "A line joins the two sentences of a pair. UMAP pulls any near pair together, paraphrases too, so read "
    "distances on the right. Sentences on one spot share a marker. The room's pairs are placed among their "
    "nearest neighbours, so that the map holds still."
)
REPAIRED = "MiniLM, trained further on sentences in which the order matters. No other model has a repair."
TOO_FEW = f"UMAP needs {FEWEST_FOR_UMAP} different sentences, so this map is by PCA."


def answer(model: Scorer, found: Nearness | None, before: Nearness | None = None) -> Answer:
    """Which is nearer to a sentence: another meaning, or the same. `before` is of the unrepaired model."""
    if found is None:
        return Answer(
            "These pairs lack either same or different labels, so the map only shows where they land."
        )
    detail = (
        f"At the median, another meaning is at a distance of {found.different:.3f} and the same meaning at "
        f"{found.same:.3f}. A distance is √(2 − 2·cosine)."
    )
    if nearer := found.other_meaning_nearer:
        detail += f" The other meaning is the nearer one in {as_percent(nearer)} of families."
    name, other = model_name(model), "its opposite" if found.on_swaps else "another meaning"
    if before:
        text = (
            f"After the repair, a sentence is typically {found.different:.2f} from {other}. Before, "
            f"it was {before.different:.2f}."
        )
    elif found.different < found.same:
        text = f"For {name}, a sentence is closer to {other} than to the same thing said in other words."
    else:
        text = (
            f"For {name}, a sentence is typically closer to the same meaning than to {other}, as it "
            "should be."
        )
    return Answer(text, detail)
