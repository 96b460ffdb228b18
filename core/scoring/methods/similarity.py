"""Models whose own score is no cosine of dense vectors. The library computes it, on a scale of its own."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar

import numpy as np

from ...models.loading import similarity_model
from ...pairs.pair_set import Pair
from ..records import Records, token_records
from ..scorer import COSINE, Can, Scale, Scorer

if TYPE_CHECKING:
    from ...models.networks import Similarity

# None has a customary threshold. These are what a cosine of 0.85 comes to for unit vectors: of 384
# dimensions for manhattan, and for a query of 32 tokens for maxsim.
_THRESHOLDS = {"dot": 0.85, "euclidean": -0.55, "manhattan": -8.6, "maxsim": 27, "meanmaxsim": 0.85}
_SCALES = {"cosine": COSINE} | {name: Scale(name, cut, limit=math.inf) for name, cut in _THRESHOLDS.items()}


class SimilarityScorer(Scorer, method="similarity"):
    """Dense vectors, compared by their dot product or by minus their distance."""

    capabilities = Can.TOKENS
    block = 256
    library_class: ClassVar[str] = "SentenceTransformer"

    @property
    def scale(self) -> Scale:
        """That of the model's `similarity_fn_name`."""
        return _SCALES[self.spec.scale]

    def network(self) -> "Similarity":
        """The loaded model."""
        return similarity_model(self.spec, self.library_class)

    def compute(self, pairs: Sequence[Pair]) -> Records:
        """The library's score for each pair."""
        network = self.network()
        records = token_records(network, self.spec.prefix, pairs)
        first = network.token_ids([a for a, _ in pairs])
        records["truncated"] |= np.array([len(ids) > network.query_room for ids in first])
        for positions, scores in network.similarities(pairs):
            records["score"][positions] = scores
        return records


class SparseScorer(SimilarityScorer, method="sparse"):
    """SPLADE and other sparse encoders."""

    library_class = "SparseEncoder"


class LateInteractionScorer(SimilarityScorer, method="late interaction"):
    """ColBERT and other multi-vector encoders."""

    library_class = "MultiVectorEncoder"
