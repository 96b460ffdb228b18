"""The bi-encoder first, and an NLI model only on the pairs that it would match (§10.6)."""

from collections.abc import Sequence

import numpy as np

from ..models.registry import registry
from ..pairs.pair_set import Pair
from .cross import CrossScorer
from .embedding import EmbeddingScorer
from .scorer import Records, Scorer


class CascadeScorer(Scorer):
    """The score is the cosine, unless the verifier objects: then it is the cosine times the entailment.

    `forward` and `backward` are set for just the pairs that reached the verifier.
    """

    def measure(self, pairs: Sequence[Pair]) -> Records:
        first, verifier = registry()[self.spec.base], registry()[self.spec.verifier]
        records = EmbeddingScorer(first).measure(pairs)
        reached = np.flatnonzero(records["score"] >= self.spec.threshold)
        checked = CrossScorer(verifier).measure([pairs[at] for at in reached.tolist()])
        records["score"][reached] *= np.where(checked["score"] >= verifier.threshold, 1, checked["score"])
        records["forward"][reached], records["backward"][reached] = checked["forward"], checked["backward"]
        records["truncated"][reached] |= checked["truncated"]
        return records

    def bytes_per_sentence(self, texts: Sequence[str]) -> float:
        """The verifier needs the text itself beside the vector."""
        vector = EmbeddingScorer(registry()[self.spec.base]).bytes_per_sentence(texts)
        return vector + super().bytes_per_sentence(texts)
