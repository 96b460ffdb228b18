"""The baseline that any model should beat."""

from collections.abc import Sequence

from ...pairs.pair_set import Pair
from ..records import Records, word_records
from ..scorer import OVERLAP, Scorer


class OverlapScorer(Scorer, method="overlap"):
    """The share of words that two texts have in common."""

    scale = OVERLAP

    def measure(self, pairs: Sequence[Pair]) -> Records:
        """Computed each time, which is quicker than the cache."""
        records = word_records(pairs)
        records["score"] = records["jaccard"]
        return records
