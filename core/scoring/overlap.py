"""The baseline that any model should beat: the share of words that two texts have in common."""

from collections.abc import Sequence

from ..pairs.pair_set import Pair
from ..pairs.words import word_jaccard
from .scorer import Records, Scorer, blank_records


class OverlapScorer(Scorer):
    def measure(self, pairs: Sequence[Pair]) -> Records:
        records = blank_records(len(pairs))
        records["score"] = records["jaccard"] = [word_jaccard(a, b) for a, b in pairs]
        return records
