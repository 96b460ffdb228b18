"""Scoring by a cross-encoder, which reads both texts together and is not symmetric."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ..models.loading import cross_encoder
from ..models.memo import Batches, remember
from ..pairs import Pair
from .scorer import Records, Scorer, token_records


class CrossScorer(Scorer):
    """An NLI model scores the lower of its two entailments. Any other scores A to B, as it is deployed."""

    block = 2000

    def one_way(self, pairs: Sequence[Pair], *, storable: bool = False) -> NDArray[np.float32]:
        def compute(missing: list[Pair]) -> Batches:
            for positions, scores in cross_encoder(self.spec).predict(
                missing, raw=self.spec.scale == "logit"
            ):
                yield positions, [score.tobytes() for score in scores]

        rows = remember(self.spec, "readings", pairs, compute, storable=storable)
        return np.frombuffer(b"".join(rows), dtype=np.float32)

    def compute(self, pairs: Sequence[Pair]) -> Records:
        forward, backward = self.one_way([*pairs, *((b, a) for a, b in pairs)]).reshape(2, -1)
        records = token_records(cross_encoder(self.spec), self.spec, pairs)
        records["forward"], records["backward"] = forward, backward
        records["score"] = np.minimum(forward, backward) if self.spec.scale == "entailment" else forward
        return records
