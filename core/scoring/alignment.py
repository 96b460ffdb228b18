"""A sentence as its sequence of token vectors, compared by an alignment that keeps their order (§10.5)."""

from collections.abc import Sequence

import numpy as np

from ..models.loading import bi_encoder
from ..pairs.pair_set import Pair
from .embedding import Vectors, unit
from .scorer import Records, Scorer, distinct_texts, token_records


def aligned(first: Vectors, second: Vectors) -> float:
    """The best total cosine of token links that never cross, over the mean length. Equal sequences give 1."""
    best = np.zeros(len(second) + 1)
    for cosines in first @ second.T:
        best[1:] = np.maximum.accumulate(np.maximum(best[1:], best[:-1] + cosines))
    return min(1.0, float(2 * best[-1] / (len(first) + len(second))))


class AlignmentScorer(Scorer):
    block = 1000

    def sequences(self, texts: Sequence[str]) -> list[Vectors]:
        """Each text's token vectors, without the special tokens at its two ends."""
        found = bi_encoder(self.spec).token_vectors(texts, self.spec.prefix)
        return [unit(tokens[1:-1] if len(tokens) > 2 else tokens) for tokens in found]

    def compute(self, pairs: Sequence[Pair]) -> Records:
        texts, index = distinct_texts(pairs)
        sequences = self.sequences(texts)
        records = token_records(bi_encoder(self.spec), self.spec, pairs)
        records["score"] = [aligned(sequences[a], sequences[b]) for a, b in index]
        return records

    def bytes_per_sentence(self, texts: Sequence[str]) -> float:
        return float(np.mean([sequence.nbytes for sequence in self.sequences(texts)]))
